#include "record/failures.h"

#include "base/lock.h"
#include "base/message.h"
#include "base/options.h"
#include "base/text.h"

#include <ticktree/ticktree.h>

#include <stdlib.h>

#define SPELLED(number) #number
#define TEXT_OF(number) SPELLED(number)

enum {
    PATIENCE_MS = 100
};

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

static tt_lock notes_lock;
static tt_arena notes_arena;
static tt_paths note_subjects; /* tagged by kind; parallel to `notes` */
static TT_LIST(tt_note) notes;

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

static void keep_note(tt_arena *arena, void *context)
{
    tt_note note = *(const tt_note *)context;
    int64_t tag = TT_PATH_TAG(note.kind);
    int64_t index = tt_paths_find(arena, &note_subjects, tag, note.subject);
    if (index == TT_NONE) {
        note.subject = tt_copy_text(arena, note.subject);
        note.detail = tt_copy_text(arena, note.detail);
        TT_RESERVE(arena, &notes, notes.count + 1);
        index = tt_paths_add(arena, &note_subjects, tag, note.subject);
        notes.items[notes.count++] = (tt_note){note.kind, note.subject, note.detail, TT_NONE, 0};
    }
    notes.items[index].count += note.count;
}

void tt_keep_note(tt_note note)
{
    tt_lock_take(&notes_lock);
    tt_arena_run(&notes_arena, keep_note, &note);
    tt_lock_release(&notes_lock);
}

void tt_leave_note(tt_note_kind kind, const char *subject, const char *detail)
{
    tt_keep_note((tt_note){kind, subject, detail, TT_NONE, 1});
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
    /* Notes are only added, and their memory stays; so nothing need be allocated under the lock. */
    for (int64_t i = 0; tt_lock_try(&notes_lock, PATIENCE_MS); i++) {
        tt_note note = i < notes.count ? notes.items[i] : (tt_note){0};
        tt_lock_release(&notes_lock);
        if (!note.subject) {
            return;
        }
        note.subject = tt_valid_utf8(arena, note.subject);
        note.detail = tt_valid_utf8(arena, note.detail);
        *TT_PUSH(arena, &profile->notes) = note;
    }
}

void tt_failures_reset(void)
{
    for (int failure = 0; failure < TT_FAILURE_COUNT; failure++) {
        atomic_store(&counts[failure], 0);
    }
}
