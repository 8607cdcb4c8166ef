#include "runtime/interim.h"

#include "base/lock.h"
#include "profile/file_names.h"
#include "record/capture.h"
#include "record/reserve.h"
#include "runtime/files.h"
#include "runtime/identity.h"
#include "runtime/life.h"
#include "symbols/hot_lines.h"

#include <unistd.h>

enum {
    DYING_PATIENCE_MS = 300,
    FINISH_PATIENCE_MS = 10000
};

static tt_lock lock;
static _Atomic uint64_t saved_fingerprint;
static _Atomic bool has_written;
static _Atomic bool has_overwritten;
static _Atomic bool is_forbidden;

typedef struct {
    tt_ending ending;
    int signal_number;
    unsigned flags;
} interruption;

static void write_files(tt_arena *arena, void *context)
{
    const interruption *cause = context;
    if (atomic_load(&is_forbidden)) {
        return;
    }
    tt_identity_settle();
    tt_profile *profile = tt_take_profile(arena, cause->ending, cause->flags);
    profile->signal = cause->signal_number;
    if (tt_capture_fingerprint(profile) == atomic_load(&saved_fingerprint)) {
        return;
    }
    tt_name_hot_lines(arena, profile, true);
    atomic_store(&has_written, true);
    atomic_store(&has_overwritten, true);
    int error = tt_write_rank_files(arena, profile);
    if (error && cause->ending != TT_ENDING_SNAPSHOT) {
        tt_print_unwritten_profile(profile, error);
    } else if (error && profile->rank == 0) {
        tt_say_unwritten("the results", error);
    }
}

void tt_write_interim(tt_ending ending, int signal_number)
{
    bool is_snapshot = ending == TT_ENDING_SNAPSHOT;
    bool is_locked = tt_lock_try(&lock, is_snapshot ? INT64_MAX : DYING_PATIENCE_MS);
    /* A snapshot keeps off the heap too: a first malloc would give its thread an arena of 64 MiB. */
    interruption cause = {ending, signal_number,
                          TT_CAPTURE_IN_HANDLER | (is_locked ? TT_CAPTURE_PLACEMENT : 0)};
    tt_life now = tt_life_now();
    if (is_snapshot && now == TT_RECORDING) {
        tt_run_in_scratch(write_files, &cause);
    } else if (!is_snapshot && now != TT_EXITED) {
        tt_reserve_release();
        tt_run_in_scratch(write_files, &cause);
        tt_reserve_restore();
    }
    if (is_locked) {
        tt_lock_release(&lock);
    }
}

bool tt_interim_suspend(void)
{
    return tt_lock_try(&lock, FINISH_PATIENCE_MS);
}

void tt_interim_resume(void)
{
    tt_lock_release(&lock);
}

void tt_interim_supersede(uint64_t fingerprint)
{
    atomic_store(&saved_fingerprint, fingerprint);
    atomic_store(&has_overwritten, false);
}

bool tt_interim_has_overwritten(void)
{
    return atomic_load(&has_overwritten);
}

void tt_interim_forbid(bool forbids)
{
    atomic_store(&is_forbidden, forbids);
}

bool tt_interim_is_forbidden(void)
{
    return atomic_load(&is_forbidden);
}

void tt_interim_remove(tt_arena *scratch)
{
    const tt_identity *me = tt_whoami();
    if (atomic_exchange(&has_written, false)) {
        unlink(tt_rank_file_path(scratch, me->folder, me->rank, "json"));
        unlink(tt_rank_file_path(scratch, me->folder, me->rank, "txt"));
    }
}
