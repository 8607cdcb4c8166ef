#include "runtime/finish.h"

#include "base/lock.h"
#include "base/options.h"
#include "mpi/link.h"
#include "record/capture.h"
#include "record/reserve.h"
#include "results/summarize.h"
#include "runtime/files.h"
#include "runtime/identity.h"

#include <ticktree/ticktree.h>

#include <errno.h>
#include <fenv.h>
#include <pthread.h>

enum {
    MOST_RANKS_WITH_FILES = 1024,
    LOCK_PATIENCE_MS = 300, /* of a process that is about to be killed */
    EXIT_LOCK_PATIENCE_MS = 30000,
    FILE_PATIENCE_MS = 2000,
    REVISION_PATIENCE_MS = 300 /* for files that may not be written again at all */
};

static tt_lock lock;
static _Atomic bool has_exited;

/* The last finish. While nothing more is recorded, later ones use the same profile, so that the summary and
 * the rank files agree to the nanosecond. */
static struct {
    tt_arena arena;
    tt_profile *profile;
    const tt_identity *identity;
    uint64_t fingerprint;               /* 0 without a profile */
    _Atomic uint64_t saved_fingerprint; /* of the last one that reached the files or the summary */
    bool is_in_files;
    bool is_in_summary;
    bool summary_has_open_regions; /* on rank 0 */
    bool has_few_files;
    bool is_telling;
} last;

typedef struct {
    tt_arena arena;
    bool changed;
    int write_error;
    tt_merge *merge;
    tt_verdict verdict;
} finishing;

static uint64_t fingerprint_of(const tt_profile *profile)
{
    return tt_capture_fingerprint(profile) | 1;
}

static void take_profile(tt_arena *arena, void *profile)
{
    *(tt_profile **)profile = tt_take_profile(arena, TT_ENDING_FINALIZE, TT_CAPTURE_PLACEMENT);
}

/* Returns whether there is anything new. */
static bool refresh_profile(void)
{
    tt_arena arena = {0};
    tt_profile *profile = NULL;
    if (!tt_arena_run(&arena, take_profile, (void *)&profile) ||
        (fingerprint_of(profile) == last.fingerprint && last.identity == tt_whoami())) {
        tt_arena_free(&arena);
        return false;
    }
    tt_arena_free(&last.arena);
    last.arena = arena;
    last.profile = profile;
    last.identity = tt_whoami();
    last.is_in_files = false;
    last.fingerprint = fingerprint_of(profile);
    return true;
}

static void write_files(tt_arena *arena, void *context)
{
    ((finishing *)context)->write_error = tt_write_rank_files(arena, last.profile);
}

static void ensure_files(finishing *job)
{
    if (last.profile && !last.is_in_files) {
        job->write_error = ENOMEM;
        tt_arena_run(&job->arena, write_files, job);
        last.is_in_files = job->write_error == 0;
    }
    if (last.is_in_files) {
        atomic_store(&last.saved_fingerprint, last.fingerprint);
    }
}

static void make_merge(tt_arena *arena, void *context)
{
    finishing *job = context;
    tt_merge *merge = tt_merge_of(arena, last.profile);
    if (job->write_error) {
        merge->run.write_error = job->write_error;
        merge->run.unwritten = tt_rank_set_of(last.profile->rank);
    }
    job->merge = merge;
}

static void write_summary(tt_arena *arena, void *context)
{
    finishing *job = context;
    const tt_merged_run *run = &job->merge->run;
    tt_summary *summary = tt_summarize(arena, job->merge, NULL);
    summary->run.few_rank_files = last.has_few_files;
    last.summary_has_open_regions = false;
    TT_EACH (const tt_summary_region, region, summary->regions) {
        last.summary_has_open_regions |= region->open > 0;
    }
    int error = tt_write_summary_files(arena, summary);
    if (!error && run->write_error) {
        tt_say_unwritten(tt_format(arena, "the files of rank %s", tt_rank_set_text(arena, &run->unwritten)),
                         run->write_error);
    }
    job->verdict = (tt_verdict){error || run->write_error ? TICKTREE_ERROR_OUTPUT : TICKTREE_OK,
                                run->work.max_rank, run->work.min_rank};
}

/* On rank 0, with all ranks merged. */
static tt_verdict conclude(void *context)
{
    finishing *job = context;
    job->verdict = (tt_verdict){.status = TICKTREE_ERROR_MEMORY};
    if (!job->merge || !tt_arena_run(&job->arena, write_summary, job)) {
        tt_say_unwritten("the summary", ENOMEM);
    }
    return job->verdict;
}

static bool wants_few_files(void)
{
    int64_t choice = tt_option_number(TT_OPTION_RANK_FILES);
    return choice == TT_RANK_FILES_AUTO ? tt_whoami()->ranks > MOST_RANKS_WITH_FILES
                                        : choice != TT_RANK_FILES_ALL;
}

/* A run of one rank is a reduction that needs no MPI. */
static int finish_by_reduction(finishing *job, bool is_last)
{
    const tt_identity *me = tt_whoami();
    last.has_few_files = wants_few_files();
    if (!last.has_few_files) {
        ensure_files(job); /* first, so that a reduction that never ends loses nothing */
    }
    if (last.profile) {
        tt_arena_run(&job->arena, make_merge, job);
    }
    tt_verdict verdict = {0};
    if (me->ranks == 1) {
        verdict = conclude(job);
    } else if (!tt_mpi_reduce(&(tt_reduction){&job->arena, &job->merge, is_last, conclude, job}, &verdict)) {
        last.is_in_summary = false;
        last.has_few_files = false;
        ensure_files(job);
        return TICKTREE_ERROR_MPI;
    }
    last.is_in_summary = true;
    atomic_store(&last.saved_fingerprint, last.fingerprint);
    last.is_telling = tt_option_number(TT_OPTION_RANK_FILES) != TT_RANK_FILES_NONE &&
                      (me->rank == 0 || me->rank == verdict.slowest_rank || me->rank == verdict.fastest_rank);
    if (last.has_few_files && last.is_telling) {
        ensure_files(job);
    }
    return verdict.status == TICKTREE_OK && job->write_error ? TICKTREE_ERROR_OUTPUT : verdict.status;
}

static void summarize_files(tt_arena *arena, void *context)
{
    (void)context;
    bool others_will_write = !last.is_in_summary || last.summary_has_open_regions;
    tt_summarize_rank_files(arena, last.profile, others_will_write ? FILE_PATIENCE_MS : REVISION_PATIENCE_MS);
}

static int finish_by_files(finishing *job, bool at_exit)
{
    if (!last.profile) {
        return TICKTREE_ERROR_MEMORY;
    }
    if (at_exit && !last.is_in_summary) {
        last.profile->ending = TT_ENDING_EXIT; /* rank 0 waits for this word */
        last.is_in_files = false;
    }
    bool summary_stands = last.is_in_summary && !job->changed;
    if (!summary_stands && (!last.has_few_files || last.is_telling)) {
        ensure_files(job);
    }
    if (at_exit && job->write_error && !last.is_in_summary) {
        tt_print_unwritten_profile(last.profile, job->write_error);
    }
    bool may_merge = at_exit && last.profile->rank == 0 && last.is_in_files && !last.has_few_files;
    if (may_merge && (!summary_stands || last.summary_has_open_regions)) {
        tt_arena_run(&job->arena, summarize_files, NULL);
    }
    return job->write_error ? TICKTREE_ERROR_OUTPUT : TICKTREE_OK;
}

/* A component that gave no communicator has world ranks, which would overwrite another's files. */
static void avoid_claimed_folder(void)
{
    static bool has_moved;
    if (!has_moved && !tt_whoami()->has_communicator && tt_whoami()->ranks > 1 && tt_folder_is_claimed()) {
        tt_identity identity = *tt_whoami();
        tt_move_to_subfolder(&identity, identity.program);
        tt_identity_set(&identity);
        has_moved = true;
    }
}

static int finish_locked(tt_occasion occasion)
{
    tt_reserve_release();
    avoid_claimed_folder();
    finishing job = {.changed = refresh_profile()};
    if (job.changed && occasion == TT_AT_EXIT) {
        last.profile->ending = TT_ENDING_EXIT;
    }
    int status = TICKTREE_OK;
    if (tt_whoami()->ranks == 1) {
        bool has_news = job.changed || occasion == TT_AT_FINALIZE || !last.is_in_summary;
        status = has_news ? finish_by_reduction(&job, true) : TICKTREE_OK;
    } else if (occasion != TT_AT_EXIT && tt_mpi_can_reduce()) {
        status = finish_by_reduction(&job, occasion == TT_AT_MPI_FINALIZE);
    } else {
        status = finish_by_files(&job, occasion == TT_AT_EXIT);
    }
    tt_arena_free(&job.arena);
    return status;
}

int tt_finish(tt_occasion occasion)
{
    /* The program keeps its errno and floating-point flags, and its traps must not fire in here. */
    int saved_errno = errno;
    fenv_t programs;
    feholdexcept(&programs);
    int cancel_state = 0;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);

    int status = TICKTREE_ERROR_STATE;
    if (tt_lock_try(&lock, occasion == TT_AT_EXIT ? EXIT_LOCK_PATIENCE_MS : INT64_MAX)) {
        status = finish_locked(occasion);
        atomic_store(&has_exited, occasion == TT_AT_EXIT);
        tt_lock_release(&lock);
    }

    pthread_setcancelstate(cancel_state, NULL);
    fesetenv(&programs);
    errno = saved_errno;
    return status;
}

typedef struct {
    tt_ending ending;
    int signal_number;
    unsigned flags;
} interruption;

static void write_unfinished(tt_arena *arena, void *context)
{
    const interruption *cause = context;
    tt_profile *profile = tt_take_profile(arena, cause->ending, cause->flags);
    profile->signal = cause->signal_number;
    if (fingerprint_of(profile) == atomic_load(&last.saved_fingerprint)) {
        return;
    }
    int error = tt_write_rank_files(arena, profile);
    if (!error && profile->rank == 0) {
        tt_remove_other_runs_summary(arena, profile);
    }
    if (error && cause->ending != TT_ENDING_SNAPSHOT) {
        tt_print_unwritten_profile(profile, error);
    } else if (error && profile->rank == 0) {
        tt_say_unwritten("the results", error);
    }
}

void tt_write_unfinished(tt_ending ending, int signal_number)
{
    bool is_locked = tt_lock_try(&lock, ending == TT_ENDING_SNAPSHOT ? INT64_MAX : LOCK_PATIENCE_MS);
    interruption cause = {ending, signal_number, is_locked ? TT_CAPTURE_PLACEMENT : 0};
    if (ending != TT_ENDING_SNAPSHOT) {
        cause.flags |= TT_CAPTURE_IN_HANDLER;
        tt_reserve_release();
    }
    if (!atomic_load(&has_exited)) {
        tt_run_in_scratch(write_unfinished, &cause);
    }
    if (is_locked) {
        tt_lock_release(&lock);
    }
}
