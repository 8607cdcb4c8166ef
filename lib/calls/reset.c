#include "calls/reset.h"

#include "base/lock.h"
#include "calls/calls.h"
#include "record/baseline.h"
#include "record/call_samples.h"
#include "record/capture.h"
#include "record/failures.h"
#include "record/file_table.h"
#include "record/messages.h"
#include "record/shadows.h"
#include "record/steps.h"
#include "record/trace_steps.h"
#include "runtime/finish.h"
#include "runtime/life.h"
#include "runtime/runtime.h"

#include <ticktree/ticktree.h>

#include <errno.h>
#include <stdlib.h>

/* The region that the next well-nested stop would name. */
static const tt_node *innermost_open(const tt_tree *tree)
{
    const tt_shadow *top = tt_top_shadow(tree);
    return top && top->host == tree->current && top->folded ? top->folded : tree->current;
}

static void stop_timers_in(tt_tree *tree, tt_front_end front_end)
{
    tt_node *stopped = NULL;
    while (tree->current != tree->base && TT_PEEK(innermost_open(tree)->front_end) == front_end) {
        tt_stack_stop(tree, tt_node_name(innermost_open(tree)), &stopped);
    }
    for (tt_node *node = tree->root; node && tree->detached_count > 0; node = TT_PEEK(node->next_created)) {
        if (tt_node_state(node) == TT_DETACHED && TT_PEEK(node->front_end) == front_end) {
            tt_stack_abandon(tree, node);
        }
    }
}

void tt_stop_timers_of(tt_front_end front_end)
{
    if (!tt_runtime_is_on()) {
        return;
    }
    tt_lock_take(&tt_idle_trees_lock);
    for (tt_thread *thread = tt_first_thread(); thread; thread = TT_GET(thread->next)) {
        stop_timers_in(&thread->tree, front_end);
    }
    tt_lock_release(&tt_idle_trees_lock);
    tt_withdraw_stopped_serial_nodes();
}

static void clear_node(tt_node *node, int64_t now)
{
    tt_node_clear(node, now);
    tt_clear_baselines(node);
}

typedef struct {
    tt_front_end front_end;
    const char *name;
    bool forgets;
    int64_t now;
    tt_tree *tree;
} reset;

static bool is_named_by(const reset *job, const tt_node *node)
{
    return !job->name || strcmp(node->name, job->name) == 0;
}

static bool is_own(const reset *job, const tt_node *node)
{
    return TT_PEEK(node->front_end) == job->front_end && is_named_by(job, node);
}

/* What lies round a region that stays must stay, or the parts would exceed the whole. So must the other
 * timers in there, or their time would pass for their parent's own. */
static void clear_own_nodes(const reset *job, bool *stays)
{
    for (const tt_node *node = job->tree->root; node; node = TT_PEEK(node->next_created)) {
        /* Even an idle thread may be adding such leaves, which `stays` has no room for. */
        bool is_file_call = tt_is_file_call(TT_PEEK(node->kind));
        if (is_file_call || (TT_PEEK(node->entered) && !is_own(job, node))) {
            const tt_node *above = is_file_call ? node->parent : node;
            for (; above && !stays[above->index]; above = above->parent) {
                stays[above->index] = true;
            }
        }
    }
    for (tt_node *node = job->tree->root; node; node = TT_PEEK(node->next_created)) {
        if (is_own(job, node)) {
            stays[node->index] |= is_own(job, node->parent) && stays[node->parent->index];
            if (!stays[node->index]) {
                clear_node(node, job->now);
            }
        }
    }
}

static void reset_tree(const reset *job)
{
    bool *stays = job->forgets ? NULL : calloc((size_t)TT_PEEK(job->tree->node_count), sizeof *stays);
    if (stays) {
        clear_own_nodes(job, stays);
    }
    free(stays);
    for (tt_node *node = job->tree->root; node; node = TT_PEEK(node->next_created)) {
        if (TT_PEEK(node->entered) && is_named_by(job, node)) {
            tt_set_baseline(&job->tree->arena, node, job->front_end, job->forgets, job->now);
        }
    }
}

static void reset_trees(reset job)
{
    if (!tt_runtime_is_on()) {
        return;
    }
    int saved_errno = errno;
    job.now = tt_ticks();
    tt_lock_take(&tt_idle_trees_lock);
    for (tt_thread *thread = tt_first_thread(); thread; thread = TT_GET(thread->next)) {
        job.tree = &thread->tree;
        reset_tree(&job);
    }
    tt_lock_release(&tt_idle_trees_lock);
    errno = saved_errno;
}

void tt_reset_timers_of(tt_front_end front_end, const char *name)
{
    reset_trees((reset){.front_end = front_end, .name = name});
}

void tt_forget_timers_of(tt_front_end front_end)
{
    reset_trees((reset){.front_end = front_end, .forgets = true});
}

int ticktree_reset(void)
{
    if (!tt_ensure_started()) {
        return TICKTREE_OK;
    }
    tt_close_finished_interval();
    int64_t now = tt_ticks();
    for (tt_thread *thread = tt_first_thread(); thread; thread = TT_GET(thread->next)) {
        for (tt_node *node = thread->tree.root; node; node = TT_GET(node->next_created)) {
            clear_node(node, now);
        }
    }
    tt_steps_reset();
    tt_trace_reset();
    tt_mpi_calls_reset();
    tt_messages_reset();
    tt_file_table_reset();
    tt_failures_reset();
    tt_capture_set_origin();
    return TICKTREE_OK;
}
