#include "probes/counter_names.h"

#include "base/text.h"

#include <string.h>
#include <strings.h>

#define SEPARATORS ",; \t\r\n\"'"

enum {
    MOST_IN_GROUP = 4,
    CHOICES = 2
};

static const struct {
    const char *name;
    const char *events[MOST_IN_GROUP][CHOICES];
} groups[] = {
    {"flops", {{"PAPI_FP_OPS", "PAPI_DP_OPS"}}},
    {"cache",
     {{"PAPI_L1_DCM"}, {"PAPI_LST_INS", "PAPI_L1_DCA"}, {"PAPI_L2_DCM", "PAPI_L2_TCM"}, {"PAPI_L3_TCM"}}},
    {"ipc", {{"PAPI_TOT_INS"}, {"PAPI_TOT_CYC"}}},
};

const char *tt_counter_group(int index)
{
    return index < TT_COUNT_OF(groups) ? groups[index].name : NULL;
}

/* Modifiers, after a colon, stay as they are. */
static void capitalize(char *word)
{
    for (; *word && *word != ':'; word++) {
        *word = tt_upper_case(*word);
    }
}

static void respell(char *event)
{
    static const char perf[] = "perf::";
    if (strncasecmp(event, "PAPI_", strlen("PAPI_")) == 0) {
        capitalize(event);
    } else if (strncasecmp(event, perf, strlen(perf)) == 0) {
        capitalize(mempcpy(event, perf, strlen(perf)));
    }
}

static bool expand_group(tt_arena *arena, tt_event_names *names, const char *word,
                         bool (*exists)(const char *))
{
    for (int64_t group = 0; group < TT_COUNT_OF(groups); group++) {
        if (strcasecmp(word, groups[group].name) != 0) {
            continue;
        }
        for (int i = 0; i < MOST_IN_GROUP && groups[group].events[i][0]; i++) {
            const char *const *choices = groups[group].events[i];
            bool takes_second = choices[1] && !exists(choices[0]) && exists(choices[1]);
            *TT_PUSH(arena, names) = choices[takes_second];
        }
        return true;
    }
    return false;
}

tt_event_names tt_event_names_parse(tt_arena *arena, const char *list, bool (*exists)(const char *event))
{
    tt_event_names names = {0};
    char *rest = NULL;
    char *word = strtok_r(tt_copy_text(arena, list), SEPARATORS, &rest);
    for (; word; word = strtok_r(NULL, SEPARATORS, &rest)) {
        if (!expand_group(arena, &names, word, exists)) {
            respell(word);
            *TT_PUSH(arena, &names) = word;
        }
    }
    return names;
}
