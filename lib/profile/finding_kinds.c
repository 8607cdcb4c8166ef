#include "profile/finding_kinds.h"

#include <string.h>

#define ROW(name, key, cause, topic) [TT_FINDING_##name] = {key, cause, TT_ABOUT_##topic},
static const struct {
    const char *key;
    const char *cause;
    tt_finding_topic topic;
} kinds[TT_FINDING_KIND_COUNT] = {TT_EACH_FINDING_KIND(ROW)};

const char *tt_finding_key(tt_finding_kind kind)
{
    return kinds[kind].key;
}

const char *tt_finding_cause(tt_finding_kind kind)
{
    return kinds[kind].cause;
}

bool tt_finding_is_about(const char *key, tt_finding_topic topic)
{
    for (int kind = 0; kind < TT_FINDING_KIND_COUNT; kind++) {
        if (strcmp(kinds[kind].key, key) == 0) {
            return kinds[kind].topic == topic;
        }
    }
    return false;
}
