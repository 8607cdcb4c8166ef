#include "probes/notes.h"

#include "base/lock.h"
#include "base/text.h"

enum {
    PATIENCE_MS = 100
};

static tt_lock notes_lock;
static tt_arena notes_arena;
static tt_paths note_subjects; /* tagged by kind; parallel to `notes` */
static TT_LIST(tt_note) notes;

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

void tt_leave_note(tt_note_kind kind, const char *subject, const char *detail)
{
    tt_lock_take(&notes_lock);
    tt_arena_run(&notes_arena, keep_note, &(tt_note){kind, subject, detail, TT_NONE, 1});
    tt_lock_release(&notes_lock);
}

void tt_notes_capture(tt_arena *arena, tt_profile *profile)
{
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
