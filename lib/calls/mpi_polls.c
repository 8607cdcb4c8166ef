#include "calls/mpi_polls.h"

#include "calls/mpi_regions.h"
#include "record/cost.h"

#include <sys/resource.h>
#include <time.h>

/* An empty loop's gaps are a fraction of this, and hardly any piece of work fits in it. */
#define LONGEST_GAP_SECONDS 250e-9
/* Probes are read in the gap. Their measured cost is their best. */
#define PROBE_COST_MARGIN 2

enum {
    POLLS_BETWEEN_USAGES = 256 /* reading the usage takes as long as some twenty polls */
};

typedef struct {
    double cpu_seconds;
    long sleeps;
} usage;

static const char loop_name[] = "polling";

/* What the thread's last poll left behind. */
static TT_THREAD_LOCAL struct {
    const tt_node *fruitless; /* its node, if it found nothing */
    int64_t ended;
    uint64_t finds;      /* by all of the thread's polls; a loop lasts while this stands */
    tt_polls *looping;   /* during a poll that is in a loop */
    int64_t longest_gap; /* in ticks; 0 until it is first needed */
    uint64_t streak;     /* short gaps in a row */
    usage used;          /* lately, if the streak is long enough */
} last;

static TT_NOINLINE bool is_short_with_probes(int64_t gap)
{
    double probes = PROBE_COST_MARGIN * (double)tt_probed_pair_cost_ps() / 1e12;
    return gap <= tt_seconds_to_ticks(LONGEST_GAP_SECONDS + probes);
}

static bool is_short(int64_t gap)
{
    if (TT_UNLIKELY(last.longest_gap == 0)) {
        last.longest_gap = tt_max(tt_seconds_to_ticks(LONGEST_GAP_SECONDS), 1);
    }
    return gap <= last.longest_gap ||
           (TT_UNLIKELY(TT_PEEK(tt_detours.reasons) & TT_DETOUR_PROBES) && is_short_with_probes(gap));
}

static TT_NOINLINE usage read_usage(void)
{
    struct timespec cpu = {0};
    struct rusage counts = {0};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &cpu);
    getrusage(RUSAGE_THREAD, &counts);
    return (usage){(double)cpu.tv_sec + (double)cpu.tv_nsec / 1e9, counts.ru_nvcsw};
}

/* On a shared core, the scheduler makes long gaps in any loop. Returns the part of one in which the thread
 * certainly neither ran nor slept. */
static TT_NOINLINE int64_t preempted_part(int64_t gap)
{
    usage before = last.used;
    last.used = read_usage();
    int64_t ran = tt_seconds_to_ticks(last.used.cpu_seconds - before.cpu_seconds);
    return last.used.sleeps == before.sleeps ? gap - ran : 0;
}

/* Whether a poll goes on with a loop. If so, *gap is left with the part that belongs to the loop. */
static bool continues_loop(int64_t *gap)
{
    if (is_short(*gap)) {
        if (TT_UNLIKELY(++last.streak % POLLS_BETWEEN_USAGES == 0)) {
            last.used = read_usage();
        }
        return true;
    }
    *gap = last.streak >= POLLS_BETWEEN_USAGES ? preempted_part(*gap) : 0;
    last.streak = *gap > 0 ? last.streak : 0;
    return *gap > 0;
}

/* A reset leaves the loop's node without a call to lengthen, and the steps pass over a dormant one. */
static bool has_open_loop(const tt_polls *polls)
{
    return polls->loop && polls->loop_began_after == last.finds && tt_is_plainly(polls->loop, TT_IDLE) &&
           TT_PEEK(polls->loop->phase) >= TT_ONE_CALL;
}

/* Records a call of no length, which the loop's polls then lengthen. */
static TT_NOINLINE bool open_loop(tt_polls *polls)
{
    polls->shortest_earlier_loop = polls->loop ? TT_PEEK(polls->loop->shortest) : INT64_MAX;
    polls->loop = tt_mpi_call_begin(loop_name, sizeof loop_name - 1, TT_KIND_MPI_EXCHANGE);
    if (!polls->loop) {
        return false;
    }
    tt_mpi_call_end(polls->loop, 0, 0, TT_KEY_NONE);
    tt_node_lengthen_call(polls->loop, -TT_PEEK(polls->loop->latest), polls->shortest_earlier_loop);
    polls->loop_began_after = last.finds;
    return true;
}

tt_node *tt_mpi_poll_begin(const char *name, size_t length)
{
    tt_node *const *guess = tt_this_thread->tree.guess;
    tt_node *node = tt_mpi_call_start(name, length, TT_KIND_MPI_POLL);
    if (!last.fruitless || !node) {
        return node;
    }
    int64_t gap = TT_PEEK(node->started) - last.ended;
    if (!continues_loop(&gap)) {
        return node;
    }
    /* If a region began or ended in the gap, that time is partly another's. */
    if (guess == &last.fruitless->guess_next && node->parent == last.fruitless->parent) {
        TT_ADD(node->started, -gap);
    }
    tt_extra *extra = TT_PEEK(node->extra);
    if (extra && (has_open_loop(&extra->polls) || open_loop(&extra->polls))) {
        last.looping = &extra->polls;
    }
    return node;
}

/* The nth find of a call path is taken to end the same exchange on every rank, after a loop or without. */
static void count_find(tt_extra *extra, int64_t awaited_bytes)
{
    uint64_t number = ++tt_extra_of_whole_call(extra)->polls.finds;
    if (has_open_loop(&extra->polls)) {
        uint64_t key = tt_hash_pair(extra->path_hash, number);
        tt_sample_call(&tt_this_thread->tree, extra->polls.loop, false, key, 0, awaited_bytes);
    }
}

/* A loop's polls are one call of the trace, or they would be all that it holds. */
static TT_NOINLINE void stop_in_traced_loop(tt_tree *tree, tt_node *node)
{
    tt_thread_trace *trace = tree->trace;
    tree->trace = NULL;
    tt_mpi_call_stop(node);
    tree->trace = trace;
    tt_trace_call_again(trace, node, TT_PEEK(node->started), TT_PEEK(node->started) + TT_PEEK(node->latest));
}

void tt_mpi_poll_end(tt_node *node, int64_t awaited_bytes, bool has_found)
{
    if (TT_UNLIKELY(tt_this_thread->tree.trace != NULL) && last.looping) {
        stop_in_traced_loop(&tt_this_thread->tree, node);
    } else {
        tt_mpi_call_stop(node);
    }
    int64_t ticks = TT_PEEK(node->latest);
    if (last.looping) {
        tt_node_lengthen_call(last.looping->loop, ticks, last.looping->shortest_earlier_loop);
        last.looping = NULL;
    }
    if (!has_found) {
        last.fruitless = node;
        last.ended = TT_PEEK(node->started) + ticks;
        return;
    }
    if (TT_PEEK(node->extra)) {
        count_find(TT_PEEK(node->extra), awaited_bytes);
    }
    last.fruitless = NULL;
    last.streak = 0;
    last.finds++;
}
