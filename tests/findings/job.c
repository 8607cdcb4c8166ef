#include "findings/job.h"

#include "calls/file_calls.h"
#include "calls/mpi_calls.h"
#include "calls/teams.h"
#include "record/capture.h"
#include "results/job_summary.h"
#include "results/summarize.h"
#include "support/unit.h"

#include <ticktree/ticktree.h>

#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    SMALL_MESSAGE = 8,
    MOST_TEAMS = 1 << 18
};

/* What a rank's process hands back. */
static struct outcome {
    int64_t waited;
    size_t size;
    _Alignas(max_align_t) char merge[1 << 22];
} * outcome;

static job running;
static int recorded_rank;
static int recorded_thread;
static int64_t clocks[MOST_RANKS];              /* of each rank's first thread */
static int64_t leads[MOST_RANKS][MOST_THREADS]; /* of each thread over that one */
static uint64_t collective_count;
static tt_team teams[MOST_TEAMS]; /* as the first thread forked them, for the others to join later */
static int team_count;
static tt_arena arena;

int job_ranks(void)
{
    return running.ranks;
}

int first_rank_of(int component)
{
    int first = 0;
    for (int before = 0; before < component; before++) {
        first += running.split[before];
    }
    return first;
}

int ranks_of(int component)
{
    return running.split[component];
}

/* 0 in a job that is not split. */
static int component_of(int rank)
{
    int component = 0;
    while (ranks_of(0) > 0 && rank >= first_rank_of(component + 1)) {
        component++;
    }
    return component;
}

static bool is_recorded(int rank)
{
    if (recorded_rank == NO_RANK || (running.with_openmp && recorded_thread > 0)) {
        return false;
    }
    fake_now = clocks[recorded_rank] + leads[recorded_rank][recorded_thread];
    return rank == ALL_RANKS || rank == recorded_rank;
}

void enter(int rank, const char *name)
{
    if (is_recorded(rank)) {
        ticktree_start(name);
    }
}

void leave(int rank, const char *name)
{
    if (is_recorded(rank)) {
        ticktree_stop(name);
    }
}

void spend(int rank, int64_t time)
{
    if (rank >= 0) {
        clocks[rank] += time;
    }
    for (int other = 0; rank == ALL_RANKS && other < running.ranks; other++) {
        clocks[other] += time;
    }
}

void write_file(int rank, int64_t calls, int64_t bytes, int64_t time)
{
    for (int64_t i = 0; i < calls; i++) {
        bool is_seen = is_recorded(rank);
        tt_file_call call = tt_file_call_may_begin();
        spend(rank, time);
        tt_file_call_end(call, is_seen && is_recorded(rank) ? tt_file_named("/history") : NULL, TT_FILE_WRITE,
                         bytes);
    }
}

void spend_on_thread(int rank, int thread, int64_t time)
{
    leads[rank][thread] += time;
    int64_t first = leads[rank][0];
    clocks[rank] += first;
    for (int other = 0; other < running.threads; other++) {
        leads[rank][other] -= first;
    }
}

void join_threads(int rank)
{
    int64_t longest = 0;
    for (int thread = 0; thread < running.threads; thread++) {
        longest = tt_max(longest, leads[rank][thread]);
        leads[rank][thread] = 0;
    }
    clocks[rank] += longest;
}

/* Threads take their turns in the order in which they come. Returns when the last has finished. */
static int64_t queue_up(const team_times *times, int64_t *waits)
{
    bool is_through[MOST_THREADS] = {false};
    int64_t free_at = 0;
    for (int turn = 0; turn < running.threads; turn++) {
        int next = -1;
        for (int thread = 0; thread < running.threads; thread++) {
            next =
                !is_through[thread] && (next < 0 || times->work[thread] < times->work[next]) ? thread : next;
        }
        is_through[next] = true;
        waits[next] = tt_max(free_at - times->work[next], 0);
        free_at = times->work[next] + waits[next] + times->critical;
    }
    return free_at;
}

static void take_part(const team_times *times, const int64_t *waits)
{
    pass_ns(times->work[recorded_thread]);
    int64_t began = tt_lock_wait_begin();
    pass_ns(waits[recorded_thread]);
    tt_lock_wait_end(began);
    pass_ns(times->critical);
}

void run_team(int rank, team_times times)
{
    static const char name[] = "omp parallel in model";
    int64_t waits[MOST_THREADS];
    int64_t forked_at = clocks[rank];
    clocks[rank] += times.start + queue_up(&times, waits);
    if (rank != recorded_rank) {
        return;
    }
    assert_true(team_count < MOST_TEAMS);
    tt_team *team = &teams[team_count++];
    if (recorded_thread > 0) {
        fake_now = forked_at + times.start;
        tt_node *construct = tt_worker_begin(team);
        take_part(&times, waits);
        tt_worker_end(construct);
        return;
    }
    fake_now = forked_at;
    tt_teams_prepare(0, &forked_at);
    tt_team_fork(team, name, strlen(name));
    pass_ns(times.start);
    tt_team_begin_as_primary(team, running.threads);
    take_part(&times, waits);
    tt_barrier_begin();
    fake_now = clocks[rank];
    tt_team_join(team, running.threads);
}

void work(int rank, const char *name, int64_t time)
{
    enter(rank, name);
    spend(rank, time);
    leave(rank, name);
}

typedef struct {
    const char *name;
    int64_t time;
} task;

static void *do_task(void *argument)
{
    const task *given = argument;
    ticktree_start(given->name);
    pass_ns(given->time);
    ticktree_stop(given->name);
    return NULL;
}

static void *listen_to_others(void *argument)
{
    const task *given = argument;
    tt_node *node = tt_mpi_call_begin(given->name, strlen(given->name), TT_KIND_MPI_EXCHANGE);
    pass_ns(given->time);
    tt_mpi_call_end(node, SMALL_MESSAGE, SMALL_MESSAGE, TT_KEY_BY_PATH);
    return NULL;
}

static void on_second_thread(void *(*routine)(void *), task given)
{
    pthread_t thread;
    if (pthread_create(&thread, NULL, routine, &given) == 0) {
        pthread_join(thread, NULL);
    }
}

void work_on_second_thread(const char *name, int64_t time)
{
    on_second_thread(do_task, (task){name, time});
}

void listen_on_second_thread(int64_t time)
{
    on_second_thread(listen_to_others, (task){"MPI_Recv", time});
}

void hand_over(int rank, const char *name, int64_t time)
{
    if (is_recorded(rank)) {
        ticktree_add(name, 1e-9 * (double)time);
    }
}

void pause_for(int rank, int64_t time)
{
    if (is_recorded(rank)) {
        ticktree_disable();
    }
    spend(rank, time);
    if (is_recorded(rank)) {
        ticktree_enable();
    }
}

void uneven_work(const char *name, int64_t time, int slow_rank, int64_t extra)
{
    enter(ALL_RANKS, name);
    spend(ALL_RANKS, time);
    spend(slow_rank, extra);
    leave(ALL_RANKS, name);
}

typedef struct {
    const char *name;
    tt_kind kind;
    uint64_t key;
    int64_t bytes;
    int64_t transfer;
} mpi_call;

static void block_until(int rank, int64_t partners_ready, mpi_call call)
{
    int64_t wait = tt_max(partners_ready - clocks[rank], 0);
    tt_node *node = NULL;
    if (is_recorded(rank) && recorded_thread == 0 && !running.without_wrappers) {
        node = tt_mpi_call_begin(call.name, strlen(call.name), call.kind);
    }
    clocks[rank] += wait + call.transfer;
    if (is_recorded(rank) && node) {
        tt_mpi_call_end(node, call.bytes, call.bytes, call.key);
        outcome->waited += wait;
    }
}

static uint64_t next_key(int members)
{
    return tt_collective_key(tt_hash_pair(1, ++collective_count), members);
}

void allreduce_among(int first_rank, int count, int64_t bytes, int64_t transfer)
{
    int64_t last_arrival = 0;
    for (int rank = first_rank; rank < first_rank + count; rank++) {
        last_arrival = tt_max(last_arrival, clocks[rank]);
    }
    mpi_call call = {"MPI_Allreduce", TT_KIND_MPI_ALL, next_key(count), bytes, transfer};
    for (int rank = first_rank; rank < first_rank + count; rank++) {
        block_until(rank, last_arrival, call);
    }
}

void allreduce(int64_t transfer)
{
    allreduce_among(0, running.ranks, SMALL_MESSAGE, transfer);
}

void reduce_in(const char *name, int64_t transfer)
{
    enter(ALL_RANKS, name);
    allreduce(transfer);
    leave(ALL_RANKS, name);
}

void exchange_among(int count, bool is_ring, int64_t bytes, int64_t transfer)
{
    int64_t arrivals[MOST_RANKS];
    memcpy(arrivals, clocks, (size_t)count * sizeof *clocks);
    for (int rank = 0; rank < count; rank++) {
        int64_t left = is_ring || rank > 0 ? arrivals[(rank + count - 1) % count] : 0;
        int64_t right = is_ring || rank < count - 1 ? arrivals[(rank + 1) % count] : 0;
        block_until(rank, tt_max(left, right),
                    (mpi_call){"MPI_Waitall", TT_KIND_MPI_EXCHANGE, TT_KEY_BY_PATH, bytes, transfer});
    }
}

void exchange_in_ring(int64_t transfer)
{
    exchange_among(running.ranks, true, transfer, transfer); /* a gigabyte a second */
}

void reduce_and_broadcast(int count, int64_t transfer)
{
    int64_t last_arrival = 0;
    for (int rank = 0; rank < count; rank++) {
        last_arrival = tt_max(last_arrival, clocks[rank]);
    }
    mpi_call reduce = {"MPI_Reduce", TT_KIND_MPI_ROOTED, next_key(count), SMALL_MESSAGE, transfer / 2};
    mpi_call broadcast = {"MPI_Bcast", TT_KIND_MPI_ROOTED, next_key(count), SMALL_MESSAGE, transfer / 2};
    for (int rank = 0; rank < count; rank++) {
        block_until(rank, rank == 0 ? last_arrival : 0, reduce);
        block_until(rank, last_arrival + reduce.transfer, broadcast);
    }
}

void send_and_receive(int sender, int receiver, int64_t transfer)
{
    block_until(receiver, clocks[sender],
                (mpi_call){"MPI_Recv", TT_KIND_MPI_EXCHANGE, TT_KEY_BY_PATH, SMALL_MESSAGE, transfer});
    block_until(sender, 0,
                (mpi_call){"MPI_Send", TT_KIND_MPI_EXCHANGE, TT_KEY_BY_PATH, SMALL_MESSAGE, transfer});
}

static void run_steps(void)
{
    memset(clocks, 0, sizeof clocks);
    memset(leads, 0, sizeof leads);
    collective_count = 0;
    team_count = 0;
    for (int number = 1; number <= running.steps; number++) {
        running.step(number);
        if (is_recorded(ALL_RANKS) && recorded_thread == 0 && !running.without_steps) {
            ticktree_step();
        }
    }
}

/* Threads take turns, but each outlives the next, or that one would inherit its record. */
static void *run_threads(void *unused)
{
    run_steps();
    pthread_t next;
    if (++recorded_thread < running.threads && pthread_create(&next, NULL, run_threads, NULL) == 0) {
        pthread_join(next, NULL);
    }
    return unused;
}

int64_t time_of(job description)
{
    running = description;
    recorded_rank = NO_RANK;
    run_steps();
    int64_t longest = 0;
    for (int rank = 0; rank < running.ranks; rank++) {
        join_threads(rank);
        longest = tt_max(longest, clocks[rank]);
    }
    return longest;
}

static void place_in_component(tt_profile *profile)
{
    int component = component_of(recorded_rank);
    const char *name = tt_format(&arena, "%c", 'a' + component);
    tt_job_member member = {"simulated", running.ranks, recorded_rank, name, .has_communicator = 1};
    profile->job = tt_copy(&arena, &member, 1, sizeof member);
    profile->run = (tt_run_identity){name, name, ranks_of(component)};
    profile->rank = recorded_rank - first_rank_of(component);
}

static bool run_rank(void)
{
    /* As under a launcher, so that the rank claims no folder when it starts. */
    setenv("OMPI_COMM_WORLD_RANK", "0", 1);
    setenv("OMPI_COMM_WORLD_SIZE", "2", 1);
    use_fake_clock();
    if (running.step_region) {
        ticktree_set_option("step", running.step_region);
    }
    if (!running.without_wrappers) {
        tt_mpi_calls_are_wrapped();
    }
    if (running.with_io) {
        tt_file_calls_attach(NULL);
    }
    ticktree_reset(); /* the run begins here, even on a rank that times nothing at first */
    run_threads(NULL);
    tt_profile *profile = tt_capture(&arena, 0);
    profile->run = (tt_run_identity){"simulated", "model", running.ranks};
    profile->rank = recorded_rank;
    profile->host =
        running.ranks_per_host ? tt_format(&arena, "node%d", recorded_rank / running.ranks_per_host) : "node";
    if (running.time_queued) {
        int64_t queued = running.time_queued(recorded_rank, profile->elapsed);
        profile->scheduling =
            tt_copy(&arena, &(tt_scheduling){profile->elapsed - queued, queued, 0}, 1, sizeof(tt_scheduling));
    }
    profile->ending = TT_ENDING_FINALIZE;
    profile->component_regions = running.component_regions;
    if (ranks_of(0) > 0) {
        place_in_component(profile);
    }
    const tt_merge *merge = tt_merge_of(&arena, profile);
    outcome->size = tt_merge_packed_size(merge);
    if (outcome->size > sizeof outcome->merge) {
        return false;
    }
    tt_merge_pack(merge, outcome->merge);
    return true;
}

static const tt_summary *summarize_components(tt_merge *merges)
{
    tt_found_components components = {0};
    for (int i = 0; i <= component_of(running.ranks - 1); i++) {
        tt_summary *own = tt_summarize(&arena, &merges[i], NULL);
        *TT_PUSH(&arena, &components) =
            (tt_found_component){.summary = own, .name = own->run.id, .folder = own->run.id};
    }
    return tt_summarize_job(&arena, &components);
}

const tt_summary *simulate(job description)
{
    running = description;
    if (!outcome) {
        outcome = mmap(NULL, sizeof *outcome, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
        assert_ptr_not_equal(outcome, MAP_FAILED);
    }
    tt_arena_free(&arena);
    tt_merge *merges = TT_NEW(&arena, tt_merge, MOST_COMPONENTS);
    outcome->waited = 0;
    for (recorded_rank = 0; recorded_rank < running.ranks; recorded_rank++) {
        pid_t child = fork();
        if (child == 0) {
            _exit(run_rank() ? 0 : 1);
        }
        int status = -1;
        assert_int_equal(waitpid(child, &status, 0), child);
        assert_int_equal(status, 0);
        tt_merge_combine(&arena, &merges[component_of(recorded_rank)],
                         tt_merge_unpack(outcome->merge, outcome->size));
    }
    return ranks_of(0) > 0 ? summarize_components(merges) : tt_summarize(&arena, merges, NULL);
}

int64_t true_waiting(void)
{
    return outcome->waited / running.ranks;
}

size_t merge_size(void)
{
    return outcome->size;
}

const tt_summary_region *region_at(const tt_summary *summary, const char *path)
{
    for (int64_t i = 0; i < summary->regions.count; i++) {
        if (strcmp(tt_summary_path(&arena, summary, i), path) == 0) {
            return &summary->regions.items[i];
        }
    }
    fail_msg("there is no region %s", path);
    return NULL;
}

static void print_findings(const tt_summary *summary)
{
    TT_EACH (const tt_finding, finding, summary->findings) {
        print_message("finding: %s\n", finding->text);
    }
}

void assert_findings(const tt_summary *summary, const char *expected)
{
    tt_out found = tt_out_to_memory(&arena);
    TT_EACH (const tt_finding, finding, summary->findings) {
        tt_out_printf(&found, "%s%s: %s", found.used ? "; " : "", finding->kind,
                      finding->region == TT_NONE ? "-" : tt_summary_path(&arena, summary, finding->region));
    }
    const char *text = tt_out_string(&found);
    if (strcmp(text, expected) != 0) {
        print_findings(summary);
        fail_msg("found \"%s\", not \"%s\", on %d ranks %s wrappers and %s steps", text, expected,
                 running.ranks, running.without_wrappers ? "without" : "with",
                 running.without_steps ? "without" : "with");
    }
}

void assert_says(const tt_summary *summary, const char *words)
{
    TT_EACH (const tt_finding, finding, summary->findings) {
        if (strstr(finding->text, words)) {
            return;
        }
    }
    print_findings(summary);
    fail_msg("no finding says \"%s\"", words);
}
