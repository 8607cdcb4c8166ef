#include "calls/calls.h"

#include "record/cost.h"
#include "record/failures.h"
#include "record/readings.h"
#include "record/steps.h"
#include "runtime/runtime.h"

#include <ticktree/ticktree.h>

#include <errno.h>

tt_thread *tt_admit(const char *bytes, size_t length, tt_name *name, int *status)
{
    *status = TICKTREE_OK;
    if ((TT_PEEK(tt_detours.reasons) & TT_DETOUR_OFF) || !tt_ensure_started()) {
        return NULL;
    }
    /* One byte past the limit is enough to refuse a name, however long it is. */
    size_t most = length < TICKTREE_MAX_NAME + 1 ? length : TICKTREE_MAX_NAME + 1;
    length = bytes ? strnlen(bytes, most) : 0;
    if (length == 0) {
        *status = tt_fail(TT_FAILURE_NO_NAME);
        return NULL;
    }
    *name = tt_name_of(bytes, length);
    tt_thread *thread = tt_thread_adopt();
    if (!thread) {
        *status = tt_fail(TT_FAILURE_MEMORY);
    } else if (thread->number == 0 || (TT_PEEK(tt_detours.reasons) & TT_DETOUR_AWAITS_MPI)) {
        tt_runtime_poll();
    }
    return thread;
}

static int start_admitted(tt_thread *thread, tt_name name, tt_rules rules, int32_t handle)
{
    unsigned detours = TT_PEEK(tt_detours.reasons);
    if (detours & TT_DETOUR_DISABLED) {
        tt_stack_skip(&thread->tree, name);
        return TICKTREE_OK;
    }
    tt_thread_follow(thread, name);
    int status = TICKTREE_OK;
    tt_node *node = tt_stack_prepare(&thread->tree, name, rules.restart, &status);
    if (!node) {
        return status;
    }
    TT_SET(node->front_end, (uint8_t)rules.front_end);
    if (handle) {
        node->handle = handle;
    }
    if (!TT_PEEK(node->entered) && tt_name_ends_step(node->name)) {
        TT_SET(node->phase, TT_PEEK(node->phase) | TT_ENDS_STEP);
    }
    unsigned probes = rules.probes | (detours & TT_DETOUR_PROBES);
    if (probes) {
        tt_cost_learn_probes(probes);
    }
    tt_publish_if_serial(thread, node);
    tt_stack_begin(&thread->tree, node, probes, detours & TT_DETOUR_AWAITS_MPI);
    return TICKTREE_OK;
}

int tt_start_general(const char *bytes, size_t length, tt_rules rules, int32_t handle)
{
    int saved_errno = errno;
    tt_name name;
    int status = TICKTREE_OK;
    tt_thread *thread = tt_admit(bytes, length, &name, &status);
    if (thread) {
        status = start_admitted(thread, name, rules, handle);
    }
    errno = saved_errno;
    return status;
}

static int start_probed(const char *bytes, size_t length, tt_rules rules);

int tt_start_unguessed(const char *bytes, size_t length, tt_rules rules)
{
    tt_thread *thread = tt_this_thread;
    if (TT_UNLIKELY(TT_PEEK(tt_detours.reasons) & TT_DETOUR_PROBES)) {
        return start_probed(bytes, length, rules);
    }
    if (tt_has_no_detours() && !TT_PEEK(thread->tree.borrower) && bytes && length <= TICKTREE_MAX_NAME) {
        tt_node *node = tt_tree_find(&thread->tree, thread->tree.current, tt_name_of(bytes, length));
        if (node && tt_is_plainly(node, TT_IDLE) && TT_PEEK(node->entered)) {
            tt_tree_learn(&thread->tree, node);
            if (tt_start_fast(thread, node)) {
                return TICKTREE_OK;
            }
        }
    }
    return tt_start_general(bytes, length, rules, 0);
}

void tt_withdraw_stopped_serial_nodes(void)
{
    tt_node *serial = TT_PEEK(tt_serial.node);
    while (serial && serial->parent && tt_node_state(serial) != TT_RUNNING) {
        serial = serial->parent;
        TT_SET(tt_serial.node, serial);
    }
}

int tt_stop_general(const char *bytes, size_t length)
{
    int saved_errno = errno;
    tt_name name;
    int status = TICKTREE_OK;
    tt_thread *thread = tt_admit(bytes, length, &name, &status);
    if (thread) {
        tt_node *stopped = NULL;
        status = tt_stack_stop(&thread->tree, name, &stopped);
        if (thread->in_parallel) {
            tt_withdraw_stopped_serial_nodes();
        }
        if (stopped && (TT_PEEK(stopped->phase) & TT_ENDS_STEP)) {
            tt_end_step(thread, TT_STEP_BY_REGION);
        }
    }
    errno = saved_errno;
    return status;
}

/* The fast path's tests for a call that reads probes, as MITgcm's always do. */
TT_INLINE bool is_routine(const tt_node *node, uint8_t state, const char *bytes, size_t length)
{
    return !(TT_PEEK(tt_detours.reasons) & ~(unsigned)TT_DETOUR_PROBES) && tt_is_plainly(node, state) &&
           bytes && tt_node_is_named(node, bytes, length);
}

static TT_NOINLINE int start_probed(const char *bytes, size_t length, tt_rules rules)
{
    tt_thread *thread = tt_this_thread;
    tt_node *node = *thread->tree.guess;
    if (!is_routine(node, TT_IDLE, bytes, length) || TT_PEEK(*thread->follows) != thread->anchor) {
        return tt_start_general(bytes, length, rules, 0);
    }
    unsigned probes = rules.probes | (TT_PEEK(tt_detours.reasons) & TT_DETOUR_PROBES);
    tt_cost_learn_probes(probes);
    tt_publish_if_serial(thread, node);
    tt_node_start_probes(&thread->tree.arena, node, probes);
    tt_stack_enter(&thread->tree, node, TT_PEEK(node->phase) | TT_WATCHED);
    return TICKTREE_OK;
}

static TT_NOINLINE int stop_probed(const char *bytes, size_t length)
{
    tt_thread *thread = tt_this_thread;
    tt_node *node = thread->tree.current;
    if (!is_routine(node, TT_RUNNING | TT_WATCHED, bytes, length)) {
        return tt_stop_general(bytes, length);
    }
    tt_stop_fast_at(thread, node, TT_PEEK(node->phase) - TT_WATCHED, tt_ticks());
    tt_node_update_probes(node);
    tt_node_end_probes(node);
    return TICKTREE_OK;
}

int tt_start(const char *bytes, size_t length, tt_rules rules)
{
    /* The fast paths cannot see that a name is detached under another parent. */
    if (rules.restart == TT_RESTART_IS_REFUSED && tt_this_thread->tree.detached_count > 0) {
        return tt_start_general(bytes, length, rules, 0);
    }
    return rules.probes ? start_probed(bytes, length, rules) : tt_start_inline(bytes, length, rules);
}

int tt_stop(const char *bytes, size_t length)
{
    if (TT_UNLIKELY(TT_PEEK(tt_this_thread->tree.current->phase) & TT_WATCHED)) {
        return stop_probed(bytes, length);
    }
    return tt_stop_inline(bytes, length);
}

int tt_skip(const char *bytes, size_t length)
{
    tt_name name;
    int status = TICKTREE_OK;
    tt_thread *thread = tt_admit(bytes, length, &name, &status);
    if (thread) {
        tt_stack_skip(&thread->tree, name);
    }
    return status;
}
