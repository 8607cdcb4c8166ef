/* Counters in a build without PAPI: nothing is counted, and a finding says why. */
#include "probes/counters.h"

#include "probes/notes.h"

static const char *const reason = "this ticktree was built without PAPI; install PAPI and configure it again";

bool tt_counters_request(const char *list)
{
    if (*list) {
        tt_leave_note(TT_NOTE_COUNTER_UNAVAILABLE, list, reason);
    }
    return false;
}

tt_slot_set tt_counters_read(int64_t *values)
{
    (void)values;
    return 0;
}

void tt_counters_leave_thread(void)
{
}

const char *tt_counter_name(int index)
{
    (void)index;
    return "";
}

bool tt_counters_are_estimates(void)
{
    return false;
}

int tt_counter_slot(const char *event)
{
    (void)event;
    return TT_NONE;
}

bool tt_counter_code_of(const char *event, int *code)
{
    (void)event;
    (void)code;
    return false;
}

bool tt_counter_name_of(int code, char *event, size_t size)
{
    (void)code;
    (void)event;
    (void)size;
    return false;
}

tt_counter_trials tt_counters_try(tt_arena *arena, const char *list)
{
    tt_counter_trials trials = {0};
    *TT_PUSH(arena, &trials) = (tt_counter_trial){list, reason};
    return trials;
}

bool tt_counters_built_in(void)
{
    return false;
}
