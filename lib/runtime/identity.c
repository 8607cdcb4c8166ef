#include "runtime/identity.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/lock.h"
#include "base/message.h"
#include "base/options.h"
#include "base/text.h"
#include "mpi/link.h"
#include "probes/launcher.h"
#include "profile/file_names.h"
#include "record/clock.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* A run's number has its launch in the upper half, and in the lower which of that launch's runs it is. */
enum {
    HALF_BITS = 32,
    HALF_DIGITS = 8,
    AS_HINTED = 0, /* ranks that never started MPI, or a child that inherited a rank's variables */
    AS_WORLD = 1,
    AS_COMPONENT = TT_RUN_OF_FIRST_COMPONENT
};

enum {
    MOST_CLAIMS = 12, /* a job, a component and the subfolders that they gave way to */
    PATIENCE_MS = 6000
};

/* An identity never changes in place, since a signal handler may be reading it. */
static tt_identity guessed;
static _Atomic(const tt_identity *) current = &guessed;

static tt_lock lock;
static tt_arena kept;
static uint64_t job;
static bool stays_out_of_folder; /* a child or a spawned group, whose parent may not have claimed it yet */
static bool is_spawned;
static bool is_beside_components;
static tt_claim claims[MOST_CLAIMS];
static int claim_count;
static int job_claims; /* the first so many are those of all of MPI_COMM_WORLD */

const tt_identity *tt_whoami(void)
{
    return atomic_load(&current);
}

const char *tt_run_id(tt_arena *arena, uint64_t run)
{
    char *text = TT_NEW(arena, char, 2 * HALF_DIGITS + 1);
    for (int digit = 2 * HALF_DIGITS - 1; digit >= 0; digit--, run >>= 4) {
        text[digit] = "0123456789abcdef"[run & 15];
    }
    return text;
}

static uint64_t run_of_launch(uint64_t any_run, int64_t which)
{
    return any_run >> HALF_BITS << HALF_BITS | (uint64_t)which;
}

/* Serial programs of one batch job are runs of their own. */
static uint64_t run_number(int64_t ranks, int64_t which)
{
    if (ranks == 1) {
        return run_of_launch(tt_hash_pair((uint64_t)tt_unix_time_ns(), (uint64_t)getpid()), AS_WORLD);
    }
    return run_of_launch(tt_hash_pair(job, (uint64_t)ranks), which);
}

static bool is_only_hinted(const tt_identity *identity)
{
    return identity->run == run_of_launch(identity->run, AS_HINTED);
}

tt_claim *tt_own_claim(void)
{
    return &claims[tt_max(claim_count - 1, 0)];
}

static tt_identity *revised_identity(tt_arena *arena)
{
    return tt_copy(arena, tt_whoami(), 1, sizeof(tt_identity));
}

/* A claim of several ranks stays, for those that come later. */
static void leave_claims(tt_arena *arena)
{
    for (; claim_count > 0; claim_count--) {
        if (tt_whoami()->ranks == 1) {
            tt_claim_remove(arena, tt_own_claim());
        }
        tt_claim_leave(tt_own_claim());
    }
    claims[0] = (tt_claim){0};
}

static bool has_own_file(tt_arena *arena, const tt_identity *identity)
{
    return tt_file_head_has(tt_rank_file_path(arena, identity->folder, identity->rank, "json"),
                            tt_run_id(arena, identity->run));
}

/* Ranks without MPI need not live at the same time, so only a rank's own file shows that its run is over. */
static int64_t start_of_run(tt_arena *arena, const tt_identity *identity)
{
    return !is_only_hinted(identity) || has_own_file(arena, identity) ? identity->started_at : 0;
}

/* Returns false if another living run has the folder. */
static bool claim(tt_arena *arena, const tt_identity *identity, uint64_t part_of)
{
    tt_claimant claimant = {
        .run = tt_run_id(arena, identity->run),
        .part_of = part_of == identity->run ? NULL : tt_run_id(arena, part_of),
        .rank = identity->rank,
        .holds_lock = identity->rank < TT_MOST_RANKS_MERGED_AT_EXIT,
        .started_at = start_of_run(arena, identity),
    };
    tt_claim made = tt_claim_folder(arena, identity->folder, &claimant);
    if (identity->ranks == 1) {
        tt_close_kept(&made.file); /* it has no other ranks to ask about */
    }
    claims[claim_count++] = made;
    return !made.is_lost;
}

static void enter_subfolder(tt_arena *arena, tt_identity *identity, const char *name)
{
    do {
        identity->folder = TT_JOIN(arena, identity->folder, "/", name);
    } while (!claim(arena, identity, identity->run) && claim_count < MOST_CLAIMS / 2);
}

static void move_to_subfolder(tt_arena *arena, tt_identity *identity, const char *name, const char *reason)
{
    const char *wanted = identity->folder;
    enter_subfolder(arena, identity, name);
    if (identity->rank == 0) {
        TT_SAY_PLAINLY(wanted, reason, ", so this one writes to ", identity->folder,
                       "; give each its own TICKTREE_DIR to choose");
    }
}

/* A process that never started MPI, where the rank that its variables name is another process. */
static bool has_inherited_its_rank(tt_arena *arena, const tt_identity *identity)
{
    const char *folder = identity->folder;
    const char *hinted = tt_run_id(arena, identity->run);
    const char *world = tt_run_id(arena, run_of_launch(identity->run, AS_WORLD));
    return access(tt_claim_path(arena, folder, world), F_OK) == 0 ||
           tt_file_head_has(tt_summary_file_path(arena, folder, "json"), world) ||
           (has_own_file(arena, identity) &&
            tt_claim_holders_at(tt_claim_path(arena, folder, hinted)) == TT_HELD_BY_SOME);
}

/* The same on all ranks of a run, whichever program they are. */
static const char *subfolder_name(tt_arena *arena, const tt_identity *identity)
{
    if (identity->ranks == 1) {
        return TT_JOIN(arena, "process-", tt_integer_text(arena, getpid(), 1));
    }
    return TT_JOIN(arena, "run-", tt_run_id(arena, identity->run >> HALF_BITS) + HALF_DIGITS);
}

/* Claims the job's folder, and makes `identity` the current one. */
static void take_place(tt_arena *arena, tt_identity *identity)
{
    leave_claims(arena);
    identity->folder = guessed.folder;
    if (is_only_hinted(identity) && (stays_out_of_folder || has_inherited_its_rank(arena, identity))) {
        stays_out_of_folder = true;
        identity->rank = 0;
        identity->ranks = 1;
        identity->run = run_number(1, AS_WORLD);
    }
    if (stays_out_of_folder) {
        move_to_subfolder(arena, identity, subfolder_name(arena, identity),
                          " is for the run that started this one");
    } else if (!claim(arena, identity, run_of_launch(identity->run, AS_HINTED))) {
        move_to_subfolder(arena, identity, subfolder_name(arena, identity), " is in use by another run");
    }
    job_claims = claim_count;
    identity->job = identity->run;
    identity->world_rank = identity->rank;
    identity->world_ranks = identity->ranks;
    atomic_store(&current, identity);
}

const char *tt_component_name(tt_arena *arena)
{
    char *name = tt_copy_text(arena, tt_valid_utf8(arena, tt_option_text(TT_OPTION_COMPONENT)));
    size_t length = strnlen(name, TT_LONGEST_COMPONENT_NAME);
    while (((unsigned char)name[length] & 0xC0) == 0x80) {
        length--; /* not in the middle of a character */
    }
    name[length] = '\0';
    return name;
}

static bool must_give_way_to_component(const tt_identity *identity)
{
    return identity->ranks > 1 && !identity->has_communicator && !is_beside_components &&
           tt_claim_is_ceded(tt_own_claim());
}

static void ensure_place(tt_arena *arena, void *unused)
{
    (void)unused;
    /* MPI may have started since this process last called. Every MPI answers that from a flag. */
    bool is_now_confirmed = is_only_hinted(tt_whoami()) && tt_mpi_was_started();
    if (claim_count == 0 || is_now_confirmed) {
        tt_identity *identity = revised_identity(arena);
        identity->run = is_now_confirmed ? run_of_launch(identity->run, AS_WORLD) : identity->run;
        take_place(arena, identity);
    }
}

static void settle(tt_arena *arena, void *unused)
{
    ensure_place(arena, unused);
    /* A rank that gave no communicator has a world rank, under which it would overwrite a component's file.
     */
    if (must_give_way_to_component(tt_whoami())) {
        tt_identity *identity = revised_identity(arena);
        is_beside_components = true;
        const char *given = tt_component_name(arena);
        enter_subfolder(arena, identity, tt_component_folder(arena, *given ? given : identity->program));
        atomic_store(&current, identity);
    }
}

static void run_locked(void (*change)(tt_arena *, void *), void *context)
{
    int saved_errno = errno;
    if (tt_lock_try(&lock, PATIENCE_MS)) {
        kept.escape = NULL; /* a write that was given up may have left one */
        tt_arena_run(&kept, change, context);
        tt_lock_release(&lock);
    }
    errno = saved_errno;
}

void tt_identity_settle(void)
{
    run_locked(settle, NULL);
}

bool tt_is_beside_components(void)
{
    run_locked(ensure_place, NULL);
    return is_beside_components || must_give_way_to_component(tt_whoami());
}

/* Absolute, so that chdir does not move the results. */
static const char *chosen_folder(char folder[PATH_MAX])
{
    const char *option = tt_option_text(TT_OPTION_DIR);
    size_t used = 0;
    if (option[0] != '/' && getcwd(folder, PATH_MAX - 1)) {
        used = strlen(folder);
        folder[used++] = '/';
    }
    (void)snprintf(folder + used, PATH_MAX - used, "%s", option);
    return folder;
}

void tt_identity_guess(bool is_forked, int64_t loaded_at)
{
    tt_launch launch = tt_launcher_read();
    job = launch.job;
    struct stat program;
    guessed.program_bytes = stat("/proc/self/exe", &program) == 0 ? program.st_size : 0;
    guessed.has_several_programs = launch.has_several_programs;
    guessed.started_at = loaded_at;
    is_spawned = launch.is_spawned;
    stays_out_of_folder = is_forked || is_spawned;
    guessed.rank = launch.rank;
    guessed.ranks = launch.ranks;
    guessed.run = run_number(launch.ranks, AS_HINTED);
    static char first_folder[PATH_MAX];
    guessed.folder = chosen_folder(first_folder);
    (void)snprintf(guessed.program, sizeof guessed.program, "%s", program_invocation_short_name);
    gethostname(guessed.host, sizeof guessed.host - 1);
    if (launch.is_alone && !tt_mpi_was_started() && tt_option_number(TT_OPTION_ENABLE)) {
        tt_identity_settle();
    }
}

typedef struct {
    int64_t rank;
    int64_t ranks;
    const tt_group_name *name;
} membership;

static void join_world(tt_arena *arena, void *context)
{
    const membership *world = context;
    tt_identity *identity = revised_identity(arena);
    bool is_as_guessed = identity->rank == world->rank && identity->ranks == world->ranks;
    if (is_as_guessed && claim_count > 0 && !is_only_hinted(identity)) {
        return;
    }
    /* A wrapper may fork the ranks themselves. */
    stays_out_of_folder = is_spawned || (stays_out_of_folder && world->ranks == 1);
    identity->rank = world->rank;
    identity->ranks = world->ranks;
    identity->run = run_number(world->ranks, AS_WORLD);
    take_place(arena, identity);
}

void tt_identity_join_world(int64_t rank, int64_t ranks)
{
    run_locked(join_world, &(membership){rank, ranks, NULL});
}

static void name_subfolders(tt_arena *arena, void *context)
{
    tt_group_name *name = context;
    const tt_identity *me = tt_whoami();
    const char *given = tt_component_name(arena);
    const char *numbered =
        TT_JOIN(arena, *given ? given : me->program, "-", tt_integer_text(arena, me->rank, 1));
    (void)snprintf(name->named, sizeof name->named, "%s", *given ? tt_component_folder(arena, given) : "");
    (void)snprintf(name->numbered, sizeof name->numbered, "%s", tt_component_folder(arena, numbered));
}

tt_group_name tt_identity_name_group(int64_t ranks)
{
    const tt_identity *me = tt_whoami();
    tt_group_name name = {.world = run_of_launch(me->run, AS_WORLD)};
    name.run = ranks == me->ranks ? name.world : run_of_launch(me->run, AS_COMPONENT + me->rank);
    tt_run_in_scratch(name_subfolders, &name);
    return name;
}

static void announce_component(const tt_identity *identity)
{
    tt_claim *of_job = &claims[tt_max(job_claims - 1, 0)];
    if (identity->rank == 0) {
        tt_claim_hold(of_job);
        tt_claim_cede(of_job);
    }
}

/* A component without a name may be the only one that is measured, so it tries for the job's folder. If it is
 * not, its files are moved at the job's end. */
static void place_component(tt_arena *arena, tt_identity *identity, const tt_group_name *name)
{
    announce_component(identity);
    const char *top = identity->folder;
    identity->folder = *name->named ? TT_JOIN(arena, top, "/", name->named) : top;
    if (!claim(arena, identity, name->world)) {
        identity->folder = top;
        enter_subfolder(arena, identity, name->numbered);
    }
}

static void join_group(tt_arena *arena, void *context)
{
    const membership *group = context;
    if (tt_whoami()->run != group->name->world || claim_count == 0) {
        tt_identity *in_world = revised_identity(arena);
        in_world->run = group->name->world; /* an unknown launcher may have given each host another */
        take_place(arena, in_world);
    }
    tt_identity *identity = revised_identity(arena);
    identity->rank = group->rank;
    identity->ranks = group->ranks;
    identity->run = group->name->run;
    identity->has_communicator = true;
    if (identity->run != group->name->world) {
        place_component(arena, identity, group->name);
    }
    atomic_store(&current, identity);
}

void tt_identity_join_group(int64_t rank, int64_t ranks, const tt_group_name *name)
{
    run_locked(join_group, &(membership){rank, ranks, name});
}

bool tt_is_in_chosen_folder(void)
{
    return strcmp(chosen_folder((char[PATH_MAX]){0}), guessed.folder) == 0;
}

/* Components need not reach a folder at the same time, so none may try anew for the top of it. */
static void change_folder(tt_arena *arena, void *unused)
{
    (void)unused;
    const tt_claim *of_job = tt_claim_of_coupled_job();
    tt_identity *identity = revised_identity(arena);
    const char *place_in_job = of_job ? identity->folder + strlen(of_job->folder) : NULL;
    for (; claim_count > 0; claim_count--) {
        tt_claim_leave(tt_own_claim());
    }
    guessed.folder = tt_copy_text(arena, chosen_folder((char[PATH_MAX]){0}));
    if (!place_in_job) {
        take_place(arena, identity);
        return;
    }
    tt_identity *in_world = revised_identity(arena);
    in_world->rank = identity->world_rank;
    in_world->ranks = identity->world_ranks;
    in_world->run = identity->job;
    take_place(arena, in_world);
    announce_component(identity);
    identity->folder = TT_JOIN(arena, in_world->folder, place_in_job);
    if (!claim(arena, identity, identity->job)) {
        move_to_subfolder(arena, identity, subfolder_name(arena, identity), " is in use by another run");
    }
    atomic_store(&current, identity);
}

void tt_identity_change_folder(void)
{
    run_locked(change_folder, NULL);
}

tt_claim *tt_claim_of_coupled_job(void)
{
    return job_claims > 0 && claim_count > job_claims ? &claims[job_claims - 1] : NULL;
}

void tt_identity_leave_to_parent(void)
{
    for (int i = 0; i < claim_count; i++) {
        tt_close_kept(&claims[i].file);
    }
}

/* A coupled job's claims stay: a rank that never called may need them at any time. */
void tt_identity_remove_claims(tt_arena *scratch)
{
    for (int i = tt_claim_of_coupled_job() ? job_claims : 0; i < claim_count; i++) {
        tt_claim_remove(scratch, &claims[i]);
    }
}
