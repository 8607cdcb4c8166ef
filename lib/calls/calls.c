#include "calls/calls.h"

#include "calls/left_out.h"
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
    if (tt_may_leave_out() && !rules.is_needed && tt_start_left_out(thread, name, rules.restart)) {
        return TICKTREE_OK;
    }
    int status = TICKTREE_OK;
    tt_node *node = tt_stack_prepare(&thread->tree, name, rules.restart, &status);
    if (!node) {
        return status;
    }
    TT_SET(node->front_end, (uint8_t)rules.front_end);
    if (handle) {
        node->handle = handle;
    }
    if (!TT_PEEK(node->entered) && tt_name_ends_step(node->name) && !tt_is_within_step_region(node)) {
        TT_SET(node->phase, TT_PEEK(node->phase) | TT_ENDS_STEP);
    }
    unsigned probes = rules.probes | (detours & TT_DETOUR_PROBES);
    if (probes) {
        tt_cost_learn_probes(probes);
    }
    if (thread->in_parallel && thread->in_parallel()) {
        tt_take_care(TT_CARE_FOR_THREADS);
    } else if (thread->in_parallel) {
        TT_SET(tt_serial.node, node);
    }
    tt_stack_begin(&thread->tree, node, probes, detours & TT_DETOUR_AWAITS_MPI);
    return TICKTREE_OK;
}

static TT_NOINLINE int admit_and_start(const char *bytes, size_t length, tt_rules rules, int32_t handle)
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

/* Inlined, it would make the long form save registers. */
TT_NOINLINE int tt_start_general(const char *bytes, size_t length, tt_rules rules, int32_t handle)
{
    tt_thread *thread = tt_this_thread;
    bool is_done = TT_UNLIKELY(thread->verdicts) && !rules.is_needed &&
                   tt_start_left_out_again(thread, bytes, length, rules.restart);
    return is_done ? TICKTREE_OK : admit_and_start(bytes, length, rules, handle);
}

void tt_withdraw_stopped_serial_nodes(void)
{
    tt_node *serial = TT_PEEK(tt_serial.node);
    while (serial && serial->parent && tt_node_state(serial) != TT_RUNNING) {
        serial = serial->parent;
        TT_SET(tt_serial.node, serial);
    }
}

static TT_NOINLINE int admit_and_stop(const char *bytes, size_t length)
{
    int saved_errno = errno;
    tt_name name;
    int status = TICKTREE_OK;
    tt_thread *thread = tt_admit(bytes, length, &name, &status);
    if (thread && !(tt_may_leave_out() && tt_stop_left_out(thread, name))) {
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

int tt_stop_general(const char *bytes, size_t length)
{
    tt_thread *thread = tt_this_thread;
    bool is_done = TT_UNLIKELY(thread->verdicts) && tt_stop_left_out_again(thread, bytes, length);
    return is_done ? TICKTREE_OK : admit_and_stop(bytes, length);
}

static TT_NOINLINE int start_probed(tt_thread *thread, tt_node *node, unsigned probes)
{
    tt_cost_learn_probes(probes);
    tt_publish_if_serial(thread, node);
    tt_node_start_probes(&thread->tree.arena, node, probes);
    tt_stack_enter_plainly(&thread->tree, node, TT_WATCHED, tt_ticks());
    return TICKTREE_OK;
}

/* Inlined, it would make its caller save registers. */
static TT_NOINLINE int publish_if_serial(const tt_thread *thread, tt_node *node)
{
    tt_publish_if_serial(thread, node);
    return TICKTREE_OK;
}

/* CPU time alone is what TIMER_START reads as it comes. Returns false, having done nothing, if that needs
 * more than the thread's own clock. */
TT_INLINE bool start_with_cpu_time(tt_thread *thread, tt_node *node)
{
    tt_readings *readings = tt_node_readings(node);
    tt_sharpen_edge_of_call(TT_OWN(node->latest));
    int64_t now = tt_cycle_counter();
    if (TT_UNLIKELY(!readings) || !tt_cpu_clock_serves_start(now)) {
        return false;
    }
    tt_readings_start_cpu(readings, now);
    tt_stack_enter_plainly(&thread->tree, node, TT_WATCHED, now);
    return true;
}

static TT_NOINLINE int start_on_any_clock(tt_thread *thread, tt_node *node)
{
    tt_publish_if_serial(thread, node);
    tt_stack_enter_plainly(&thread->tree, node, 0, tt_ticks());
    return TICKTREE_OK;
}

int tt_start_matched(tt_node *node, tt_rules rules)
{
    tt_thread *thread = tt_this_thread;
    unsigned probes = rules.probes | TT_OWN(tt_detours.reasons);
    if (probes == TT_PROBE_CPU && tt_is_plainly(node, TT_IDLE) && !TT_OWN(tt_detours.cares)) {
        TT_SET(tt_serial.node, node);
        return start_with_cpu_time(thread, node) ? TICKTREE_OK : start_probed(thread, node, probes);
    }
    if (TT_UNLIKELY(probes & ~(unsigned)TT_DETOUR_PROBES) || !tt_is_plainly(node, TT_IDLE) ||
        TT_UNLIKELY(TT_PEEK(*thread->follows) != thread->anchor)) {
        return tt_start_general(node->name, node->length, rules, 0);
    }
    if (probes == TT_PROBE_CPU && !tt_slow_clock && start_with_cpu_time(thread, node)) {
        return publish_if_serial(thread, node);
    }
    return probes ? start_probed(thread, node, probes) : start_on_any_clock(thread, node);
}

static TT_NOINLINE int stop_with_care(tt_thread *thread, tt_node *node)
{
    if (tt_is_plainly(node, TT_RUNNING)) {
        return tt_stop_fast(thread, node);
    }
    if (!tt_is_plainly(node, TT_RUNNING | TT_WATCHED) ||
        (TT_PEEK(tt_detours.reasons) & ~(unsigned)TT_DETOUR_PROBES)) {
        return tt_stop_general(node->name, node->length);
    }
    tt_stack_leave_plainly(&thread->tree, node, TT_WATCHED, tt_time_of_stop(node));
    tt_withdraw_if_serial(thread, node);
    tt_node_update_probes(node);
    tt_node_end_probes(node);
    return TICKTREE_OK;
}

int tt_stop_matched(tt_node *node)
{
    tt_thread *thread = tt_this_thread;
    if (tt_is_plainly(node, TT_RUNNING) && !tt_slow_clock) {
        return tt_stop_fast_at(thread, node, tt_cycle_counter());
    }
    tt_readings *readings = tt_node_readings(node);
    if (TT_UNLIKELY(!tt_is_plainly(node, TT_RUNNING | TT_WATCHED) || !readings ||
                    readings->started != TT_CPU_SLOTS || tt_slow_clock ||
                    (TT_OWN(tt_detours.reasons) & ~(unsigned)TT_DETOUR_PROBES))) {
        return stop_with_care(thread, node);
    }
    tt_sharpen_edge_of_call(TT_OWN(node->latest));
    int64_t now = tt_cycle_counter();
    if (!tt_cpu_clock_serves_stop(now)) {
        return stop_with_care(thread, node);
    }
    tt_readings_stop_cpu(readings, now);
    tt_stack_leave_plainly(&thread->tree, node, TT_WATCHED, now);
    tt_withdraw_if_serial(thread, node);
    return TICKTREE_OK;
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
