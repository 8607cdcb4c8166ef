#include "record/cost.h"

#include "record/readings.h"
#include "record/stack.h"

enum {
    BATCHES = 5,
    PAIRS_IN_BATCH = 200,
    READS_IN_BATCH = 4
};

static _Atomic int64_t pair_ps;
static _Atomic int64_t probe_read_ps;
static _Atomic unsigned probes_learnt;

/* The fast path's own work, on a tree that nobody reports. */
static void run_pairs(tt_tree *tree, tt_node *node, const char *volatile name)
{
    for (int i = 0; i < PAIRS_IN_BATCH; i++) {
        if (strcmp(node->name, name) == 0) {
            tt_stack_enter(tree, node, TT_PEEK(node->phase));
        }
        if (strcmp(node->name, name) == 0) {
            tt_stack_leave_untraced(tree, node, 0, tt_ticks());
        }
    }
}

static int64_t measure_pair(void)
{
    static const char name[] = "a region name of usual length";
    tt_tree tree = {0};
    if (!tt_tree_init(&tree)) {
        return 0;
    }
    int status = 0;
    tt_node *node = tt_tree_child(&tree, tree.root, tt_name_of(name, sizeof name - 1), &status);
    int64_t best = node ? INT64_MAX : 0;
    for (int batch = 0; node && batch < BATCHES; batch++) {
        int64_t begin = tt_monotonic_ns();
        run_pairs(&tree, node, name);
        best = tt_min(best, tt_monotonic_ns() - begin);
    }
    tt_tree_free(&tree);
    return best * 1000 / PAIRS_IN_BATCH;
}

int64_t tt_pair_cost_ps(void)
{
    if (!TT_GET(pair_ps) && !tt_clock_is_injected()) {
        TT_SET(pair_ps, measure_pair());
    }
    return TT_GET(pair_ps);
}

void tt_cost_learn_probes(unsigned probes)
{
    if (!(probes & ~TT_PEEK(probes_learnt)) || tt_clock_is_injected()) {
        return;
    }
    probes |= atomic_fetch_or(&probes_learnt, probes);
    int64_t values[TT_SLOT_COUNT];
    int64_t best = INT64_MAX;
    for (int batch = 0; batch < BATCHES; batch++) {
        int64_t begin = tt_monotonic_ns();
        for (int i = 0; i < READS_IN_BATCH; i++) {
            tt_read_probes_now(probes, values);
        }
        best = tt_min(best, tt_monotonic_ns() - begin);
    }
    TT_SET(probe_read_ps, best * 1000 / READS_IN_BATCH);
}

int64_t tt_probed_pair_cost_ps(void)
{
    return TT_GET(probe_read_ps) ? tt_pair_cost_ps() + 2 * TT_GET(probe_read_ps) : 0;
}
