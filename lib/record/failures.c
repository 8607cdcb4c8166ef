#include "record/failures.h"

#include "base/message.h"
#include "base/options.h"

#include <ticktree/ticktree.h>

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#define SPELLED(number) #number
#define TEXT_OF(number) SPELLED(number)

static const struct {
    int status;
    tt_note_kind kind;
    const char *text;
} meanings[TT_FAILURE_COUNT] = {
    [TT_FAILURE_NO_NAME] = {TICKTREE_ERROR_ARGUMENT, TT_NOTE_BAD_CALL, "a null or empty name"},
    [TT_FAILURE_BAD_HANDLE] = {TICKTREE_ERROR_ARGUMENT, TT_NOTE_BAD_CALL,
                               "a handle that was never registered"},
    [TT_FAILURE_LONG_NAME] = {TICKTREE_ERROR_LIMIT, TT_NOTE_LIMIT,
                              "the limit of " TEXT_OF(TICKTREE_MAX_NAME) " bytes in a name"},
    [TT_FAILURE_DEPTH] = {TICKTREE_ERROR_LIMIT, TT_NOTE_LIMIT,
                          "the depth limit of " TEXT_OF(TICKTREE_MAX_DEPTH) " open regions"},
    [TT_FAILURE_PATHS] = {TICKTREE_ERROR_LIMIT, TT_NOTE_LIMIT,
                          "the limit of " TEXT_OF(TICKTREE_MAX_PATHS) " call paths on a thread"},
    [TT_FAILURE_MEMORY] = {TICKTREE_ERROR_MEMORY, TT_NOTE_LIMIT, "a lack of memory"},
};

static _Atomic int64_t counts[TT_FAILURE_COUNT];

void tt_abort_if_strict(const char *what, const char *name, size_t length)
{
    if (tt_option_number(TT_OPTION_STRICT)) {
        tt_say("%s%.*s; aborting, as TICKTREE_STRICT is on", what, (int)tt_min((int64_t)length, 200), name);
        abort();
    }
}

int tt_fail(tt_failure failure)
{
    atomic_fetch_add(&counts[failure], 1);
    if (meanings[failure].kind == TT_NOTE_BAD_CALL) {
        tt_abort_if_strict("a call with ", meanings[failure].text, strlen(meanings[failure].text));
    }
    return meanings[failure].status;
}

void tt_failures_add_notes(tt_arena *arena, tt_profile *profile)
{
    for (int failure = TT_FAILURE_NONE + 1; failure < TT_FAILURE_COUNT; failure++) {
        int64_t count = atomic_load(&counts[failure]);
        if (count > 0) {
            *TT_PUSH(arena, &profile->notes) =
                (tt_note){meanings[failure].kind, meanings[failure].text, "", TT_NONE, count};
        }
    }
}

void tt_failures_reset(void)
{
    for (int failure = 0; failure < TT_FAILURE_COUNT; failure++) {
        atomic_store(&counts[failure], 0);
    }
}
