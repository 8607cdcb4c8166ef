#include "analysis/differences.h"

#include "base/units.h"

#include <string.h>

#define STEP_LENGTH "step length"

static const char *value_in(tt_arena *arena, const tt_summary *run, const char *key)
{
    const tt_fact *fact = tt_find_fact(&run->description, key);
    if (!fact && strcmp(key, STEP_LENGTH) == 0) {
        return run->throughput ? tt_copy_text(arena, tt_model_time(run->throughput->step_length).text) : NULL;
    }
    if (run->description.count == 0) {
        return NULL;
    }
    return fact ? fact->value : "";
}

static bool is_expected_to_differ(const char *key, bool of_other_sizes)
{
    return strcmp(key, TT_FACT_JOB) == 0 ||
           (of_other_sizes && (strcmp(key, TT_FACT_THREADS) == 0 || strcmp(key, TT_FACT_BINDING) == 0));
}

static void add_if_different(tt_arena *arena, tt_differences *found, const tt_alignment *alignment,
                             const char *key)
{
    const char **values = TT_NEW(arena, const char *, alignment->run_count);
    const char *first = NULL;
    bool differs = false;
    for (int64_t run = 0; run < alignment->run_count; run++) {
        values[run] = value_in(arena, alignment->runs[run], key);
        first = first ? first : values[run];
        differs |= values[run] && strcmp(values[run], first) != 0;
    }
    if (differs) {
        *TT_PUSH(arena, found) = (tt_difference){key, values};
    }
}

tt_differences tt_differences_of(tt_arena *arena, const tt_alignment *alignment, bool of_other_sizes)
{
    tt_paths keys = {0};
    tt_paths_add(arena, &keys, TT_NONE, STEP_LENGTH);
    for (int64_t run = 0; run < alignment->run_count; run++) {
        TT_EACH (const tt_fact, fact, alignment->runs[run]->description) {
            tt_paths_add(arena, &keys, TT_NONE, fact->key);
        }
    }
    tt_differences found = {0};
    TT_EACH (const tt_path, key, keys.list) {
        if (!is_expected_to_differ(key->name, of_other_sizes)) {
            add_if_different(arena, &found, alignment, key->name);
        }
    }
    return found;
}
