#include "calls/mpi_polls.h"

#include "calls/mpi_regions.h"
#include "record/cost.h"

/* An empty loop's gaps are a fraction of this, and hardly any piece of work fits in it. */
#define LONGEST_GAP_SECONDS 250e-9
/* Probes are read in the gap. Their measured cost is their best. */
#define PROBE_COST_MARGIN 1.25

static const char loop_name[] = "polling";

/* What the thread's last poll left behind. */
static TT_THREAD_LOCAL struct {
    const tt_node *fruitless; /* its node, if it found nothing */
    int64_t ended;
    uint64_t finds;      /* by all of the thread's polls; a loop lasts while this stands */
    tt_polls *looping;   /* during a poll that is in a loop */
    int64_t longest_gap; /* in ticks; 0 until it is first needed */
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
    if (!last.fruitless || !node || !is_short(TT_PEEK(node->started) - last.ended)) {
        return node;
    }
    /* If a region began or ended in the gap, that time is partly another's. */
    if (guess == &last.fruitless->guess_next && node->parent == last.fruitless->parent) {
        TT_SET(node->started, last.ended);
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
    uint64_t number = ++extra->polls.finds;
    if (has_open_loop(&extra->polls)) {
        uint64_t key = tt_hash_pair(extra->path_hash, number);
        tt_sample_call(&tt_this_thread->tree, extra->polls.loop, false, key, awaited_bytes);
    }
}

void tt_mpi_poll_end(tt_node *node, int64_t awaited_bytes, bool has_found)
{
    tt_mpi_call_stop(node);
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
    last.finds++;
}
