#include "runtime/finish.h"

#include "base/lock.h"
#include "base/message.h"
#include "base/options.h"
#include "mpi/link.h"
#include "probes/shared_machine.h"
#include "profile/file_names.h"
#include "record/capture.h"
#include "record/reserve.h"
#include "results/summarize.h"
#include "runtime/files.h"
#include "runtime/guarded_write.h"
#include "runtime/identity.h"
#include "runtime/interim.h"
#include "runtime/job_files.h"
#include "runtime/last_rank.h"
#include "runtime/roll_call.h"
#include "symbols/hot_lines.h"

#include <ticktree/ticktree.h>

#include <errno.h>
#include <fenv.h>
#include <pthread.h>

enum {
    MOST_RANKS_WITH_FILES = 1024,
    EXIT_PATIENCE_MS = 30000 /* for another thread that is in ticktree_finalize */
};

/* How this rank's results last reached a summary. */
typedef enum {
    NOT_REDUCED,
    REDUCED_WITH_ALL_FILES,
    REDUCED_WITH_OWN_FILES, /* few ranks write files, and this is one */
    REDUCED_WITHOUT_FILES
} route;

static tt_lock lock;
static route last_route;
static bool has_own_files;             /* in the present folder */
static _Atomic bool is_finalized_here; /* in the present folder */
static _Atomic bool has_changed_folder;

/* While nothing more is recorded, later finishes use the same profile, so that the summary and the rank files
 * agree to the nanosecond. */
static struct latest_profile {
    tt_arena arena;
    tt_profile *profile;
    uint64_t fingerprint;
    const tt_identity *identity;
    bool is_in_files;
    bool is_joined;
} latest;

typedef struct {
    tt_arena arena;
    tt_occasion occasion;
    bool has_news;
    bool is_stuck; /* behind a snapshot that the file system does not finish */
    int write_error;
    tt_merge *merge;
    tt_verdict verdict;
} finishing;

static void capture(tt_arena *arena, void *context)
{
    finishing *job = context;
    tt_ending ending = job->occasion == TT_AT_EXIT ? TT_ENDING_EXIT : TT_ENDING_FINALIZE;
    tt_profile *profile = tt_take_profile(arena, ending, job->is_stuck ? 0 : TT_CAPTURE_PLACEMENT);
    uint64_t fingerprint = tt_capture_fingerprint(profile);
    job->has_news = !latest.profile || latest.identity != tt_whoami() || fingerprint != latest.fingerprint;
    if (job->has_news) {
        tt_name_hot_lines(arena, profile, false);
        latest.profile = profile;
        latest.fingerprint = fingerprint;
    }
}

static void refresh_profile(finishing *job)
{
    job->is_stuck = !tt_interim_suspend();
    tt_arena arena = {0};
    tt_arena_run(&arena, capture, job);
    if (job->has_news) {
        tt_arena_free(&latest.arena);
        latest =
            (struct latest_profile){arena, latest.profile, latest.fingerprint, tt_whoami(), false, false};
    } else {
        tt_arena_free(&arena);
    }
    if (!job->is_stuck) {
        tt_interim_resume();
    }
}

static void write_files(tt_arena *arena, void *context)
{
    ((finishing *)context)->write_error = tt_write_rank_files(arena, latest.profile);
}

static void write_files_in_scratch(void *context)
{
    finishing *job = context;
    if (!tt_run_in_scratch(write_files, job)) {
        job->write_error = ENOMEM;
    }
}

static void ensure_files(finishing *job)
{
    if (!latest.profile || latest.is_in_files || job->write_error) {
        return;
    }
    job->write_error = ETIMEDOUT;
    if (job->is_stuck || !tt_interim_suspend()) {
        return;
    }
    tt_write_warily(write_files_in_scratch, job);
    latest.is_in_files = job->write_error == 0;
    if (latest.is_in_files) {
        has_own_files = true;
        tt_interim_supersede(latest.fingerprint);
    }
    tt_interim_resume();
}

static void remove_interim_files(tt_arena *arena, void *context)
{
    (void)context;
    tt_interim_remove(arena);
}

/* The summary holds this rank, and a snapshot's files would only contradict it. */
static void go_without_files(finishing *job)
{
    if (latest.profile && !job->is_stuck && tt_interim_suspend()) {
        tt_interim_supersede(latest.fingerprint);
        tt_arena_run(&job->arena, remove_interim_files, NULL);
        tt_interim_resume();
    }
}

static int64_t rank_files_choice(void)
{
    int64_t choice = tt_option_number(TT_OPTION_RANK_FILES);
    if (choice != TT_RANK_FILES_AUTO) {
        return choice;
    }
    return tt_whoami()->ranks > MOST_RANKS_WITH_FILES ? TT_RANK_FILES_JOINED : TT_RANK_FILES_ALL;
}

static bool wants_few_files(void)
{
    return rank_files_choice() != TT_RANK_FILES_ALL;
}

static void make_merge(tt_arena *arena, void *context)
{
    finishing *job = context;
    tt_merge *merge = tt_merge_of(arena, latest.profile);
    if (job->write_error) {
        merge->run.write_error = job->write_error;
        merge->run.unwritten = tt_rank_set_of(latest.profile->rank);
    }
    job->merge = merge;
}

static void write_summary(tt_arena *arena, void *context)
{
    finishing *job = context;
    const tt_merged_run *run = &job->merge->run;
    tt_summary *summary = tt_summarize(arena, job->merge, NULL);
    summary->run.few_rank_files = wants_few_files();
    int error = tt_publish_summary(arena, tt_whoami()->folder, summary, (tt_publication){.is_first = true});
    if (!error && run->write_error) {
        tt_say_unwritten(tt_format(arena, "the files of rank %s", tt_rank_set_text(arena, &run->unwritten)),
                         run->write_error);
    }
    job->verdict =
        (tt_verdict){error || run->write_error ? TICKTREE_ERROR_OUTPUT : TICKTREE_OK, run->work.max_rank,
                     run->work.min_rank, .joins_files = rank_files_choice() == TT_RANK_FILES_JOINED};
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

static route route_after(tt_verdict verdict)
{
    if (!wants_few_files()) {
        return REDUCED_WITH_ALL_FILES;
    }
    int64_t rank = tt_whoami()->rank;
    bool is_chosen = rank == 0 || rank == verdict.slowest_rank || rank == verdict.fastest_rank;
    if (rank_files_choice() == TT_RANK_FILES_JOINED) {
        /* Readers prefer a rank's own file, so one that is there must stay up to date. Ranks that have called
         * ticktree_finalize unequally often may not meet again to join their files. */
        is_chosen |= has_own_files || (!verdict.reaches_all && !latest.is_joined);
    }
    return is_chosen && tt_option_number(TT_OPTION_RANK_FILES) != TT_RANK_FILES_NONE ? REDUCED_WITH_OWN_FILES
                                                                                     : REDUCED_WITHOUT_FILES;
}

static void leave_files_by_route(finishing *job)
{
    if (last_route == REDUCED_WITHOUT_FILES) {
        go_without_files(job);
    } else {
        ensure_files(job);
    }
}

static void join_files(tt_arena *arena, void *context)
{
    finishing *job = context;
    tt_verdict *verdict = &job->verdict;
    const tt_identity *me = tt_whoami();
    tt_joining joining = {arena, me->folder, latest.profile, !latest.is_joined,
                          job->occasion == TT_AT_MPI_FINALIZE};
    int error = 0;
    if (!tt_mpi_write_joined(&joining, &error)) {
        verdict->status = TICKTREE_ERROR_MPI;
        return;
    }
    latest.is_joined = !error || error == TT_FOLDER_NOT_SHARED; /* which no second try would change */
    if (error == TT_FOLDER_NOT_SHARED && me->rank == 0) {
        TT_SAY_PLAINLY("the hosts do not share ", me->folder,
                       ", so there is no " TT_JOINED_NAME
                       "; TICKTREE_RANK_FILES=all keeps every rank's results");
    } else if (!latest.is_joined && verdict->status == TICKTREE_OK) {
        verdict->status = TICKTREE_ERROR_OUTPUT;
        if (me->rank == 0) {
            tt_say_unwritten(TT_JOINED_NAME, error);
        }
    }
}

/* A run of one rank is a reduction that needs no MPI. */
static int finish_by_reduction(finishing *job)
{
    if (!wants_few_files()) {
        ensure_files(job); /* first, so that a reduction that never ends loses nothing */
    }
    if (latest.profile) {
        tt_arena_run(&job->arena, make_merge, job);
    }
    tt_verdict *verdict = &job->verdict;
    tt_reduction reduction = {&job->arena, &job->merge, job->occasion == TT_AT_MPI_FINALIZE, conclude, job};
    if (tt_whoami()->ranks == 1) {
        conclude(job);
    } else if (!tt_mpi_reduce(&reduction, verdict)) {
        last_route = NOT_REDUCED;
        ensure_files(job);
        return TICKTREE_ERROR_MPI;
    }
    if (verdict->joins_files && verdict->reaches_all) {
        tt_run_in_scratch(join_files, job);
    }
    last_route = route_after(*verdict);
    leave_files_by_route(job);
    return verdict->status == TICKTREE_OK && job->write_error ? TICKTREE_ERROR_OUTPUT : verdict->status;
}

static int finish_by_files(finishing *job)
{
    if (!latest.profile) {
        tt_say_unwritten("the results", ENOMEM);
        return TICKTREE_ERROR_MEMORY;
    }
    leave_files_by_route(job);
    if (job->occasion == TT_AT_EXIT && job->write_error && last_route == NOT_REDUCED) {
        tt_print_unwritten_profile(latest.profile, job->write_error);
    }
    return job->write_error ? TICKTREE_ERROR_OUTPUT : TICKTREE_OK;
}

/* Ranks that are here on different occasions may stand at different collective calls of the program's. */
static void call_roll(tt_arena *arena, void *context)
{
    const finishing *job = context;
    tt_mpi_take_world(tt_roll_call(arena, job->occasion == TT_AT_FINALIZE ? 'f' : 'm'));
}

static int finish_among_ranks(finishing *job)
{
    if (job->occasion == TT_AT_EXIT) {
        return finish_by_files(job);
    }
    bool takes_world = tt_option_number(TT_OPTION_COMM) == TT_COMM_WORLD && tt_mpi_can_take_world();
    if (takes_world) {
        tt_arena_run(&job->arena, call_roll, job);
    }
    if (tt_mpi_has_group()) {
        return finish_by_reduction(job);
    }
    int status = finish_by_files(job);
    return takes_world && status == TICKTREE_OK ? TICKTREE_ERROR_MPI : status;
}

static void depart(tt_arena *arena, void *context)
{
    const finishing *job = context;
    if (tt_whoami()->ranks == 1) {
        tt_identity_remove_claims(arena);
    } else {
        bool all_have_files = last_route == NOT_REDUCED || last_route == REDUCED_WITH_ALL_FILES;
        tt_depart(arena, (tt_departure){last_route != NOT_REDUCED, all_have_files, job->has_news,
                                        atomic_load(&has_changed_folder)});
    }
    tt_leave_job(arena, job->occasion == TT_AT_EXIT);
}

bool tt_may_leave_folder(void)
{
    return atomic_load(&is_finalized_here);
}

void tt_close_finished_interval(void)
{
    if (atomic_load(&has_changed_folder) && atomic_load(&is_finalized_here)) {
        tt_interim_forbid(true);
    }
}

/* A snapshot may have come between ticktree_finalize and the call that ended the interval. */
static void restore_files(finishing *job)
{
    job->is_stuck = !tt_interim_suspend();
    if (!job->is_stuck) {
        latest.is_in_files &= !tt_interim_has_overwritten();
        tt_interim_resume();
    }
    leave_files_by_route(job);
}

static void move_on(finishing *job)
{
    if (tt_is_in_chosen_folder()) {
        return;
    }
    atomic_store(&has_changed_folder, true);
    tt_interim_forbid(true);
    restore_files(job);
    tt_arena_run(&job->arena, depart, job);
    tt_identity_change_folder();
    last_route = NOT_REDUCED;
    has_own_files = false;
    atomic_store(&is_finalized_here, false);
    tt_interim_forbid(false);
}

/* Even in a closed interval the ranks meet in MPI_Finalize, and bring the results that they had. */
static int write_results(finishing *job)
{
    if (job->occasion == TT_AT_FINALIZE) {
        tt_interim_forbid(false);
        atomic_store(&is_finalized_here, true);
    }
    if (tt_interim_is_forbidden()) {
        restore_files(job);
    } else {
        refresh_profile(job);
    }
    if (tt_whoami()->ranks > 1) {
        return finish_among_ranks(job);
    }
    bool is_due = job->has_news || job->occasion == TT_AT_FINALIZE || last_route == NOT_REDUCED;
    return is_due ? finish_by_reduction(job) : TICKTREE_OK;
}

static int finish_locked(tt_occasion occasion)
{
    tt_reserve_release();
    tt_identity_settle();
    finishing job = {.occasion = occasion};
    int status = TICKTREE_OK;
    if (occasion == TT_AT_NEW_FOLDER) {
        move_on(&job);
    } else {
        status = write_results(&job);
    }
    if (occasion == TT_AT_EXIT) {
        tt_shared_machine_remove();
        tt_arena_run(&job.arena, depart, &job);
    }
    tt_arena_free(&job.arena);
    tt_reserve_restore();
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
    if (tt_lock_try(&lock, occasion == TT_AT_EXIT ? EXIT_PATIENCE_MS : INT64_MAX)) {
        status = finish_locked(occasion);
        tt_lock_release(&lock);
    }

    pthread_setcancelstate(cancel_state, NULL);
    fesetenv(&programs);
    errno = saved_errno;
    return status;
}
