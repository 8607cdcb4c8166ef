#include "calls/teams.h"

#include "calls/calls.h"
#include "record/capture.h"
#include "record/pauses.h"
#include "record/team_width.h"
#include "record/visits.h"
#include "runtime/life.h"
#include "runtime/runtime.h"

#include <errno.h>

static _Atomic int64_t barrier_cost_ticks;

bool tt_teams_prepare(int64_t ago_ns, int64_t *now)
{
    bool is_first_call = tt_life_now() == TT_UNSTARTED;
    if (!tt_ensure_started()) {
        return false;
    }
    *now = tt_ticks();
    TT_SET(barrier_cost_ticks, tt_seconds_to_ticks(1e-9 * TT_BARRIER_COST_NS));
    if (is_first_call) {
        tt_capture_move_origin_back(tt_seconds_to_ticks(1e-9 * (double)ago_ns));
    }
    return true;
}

/* The probes are not read for a construct: they would cost more than many a whole one takes. */
static TT_NOINLINE tt_node *start_unguessed(const char *bytes, size_t length, bool *is_folded)
{
    tt_name name;
    int status = 0;
    tt_thread *thread = tt_admit(bytes, length, &name, &status);
    if (!thread || (TT_PEEK(tt_detours.reasons) & TT_DETOUR_DISABLED)) {
        return NULL;
    }
    tt_tree *tree = &thread->tree;
    tt_node *node = tt_stack_prepare(tree, name, TT_RESTART_FOLDS, &status);
    tt_extra *extra = node ? tt_node_extra(&tree->arena, node) : NULL;
    if (extra) {
        extra->wrappers_name = bytes;
        TT_SET(node->kind, TT_KIND_OPENMP);
        tt_stack_begin(tree, node, 0, false);
        return node;
    }
    tt_node *open = node ? NULL : tt_stack_find_open(tree, name);
    *is_folded = open != NULL;
    if (!node && !open) {
        tt_stack_stop(tree, name, &node); /* to match the start that was skipped */
    }
    return open;
}

/* Its workers need not be told when it began: so short an absence counts as the runtime's cost anyway. */
TT_INLINE bool was_brief(const tt_node *construct)
{
    int64_t latest = TT_PEEK(construct->latest);
    return latest > 0 && latest < 2 * TT_PEEK(barrier_cost_ticks);
}

void tt_team_fork(tt_team *team, const char *name, size_t length)
{
    tt_tree *tree = &tt_this_thread->tree;
    tt_node *node = *tree->guess;
    const tt_extra *extra = TT_PEEK(node->extra);
    bool is_folded = false;
    if (!(TT_PEEK(tt_detours.reasons) & ~(unsigned)TT_DETOUR_PROBES) && tt_is_plainly(node, TT_IDLE) &&
        TT_LIKELY(extra && extra->wrappers_name == name)) {
        tt_stack_enter(tree, node, TT_PEEK(node->phase));
    } else {
        int saved_errno = errno;
        node = start_unguessed(name, length, &is_folded);
        errno = saved_errno;
    }
    int64_t forked_at = 0;
    if (is_folded) {
        forked_at = tt_ticks();
    } else if (node && !was_brief(node)) {
        forked_at = TT_PEEK(node->started);
    }
    TT_SET_IF_OTHER(team->is_folded, is_folded);
    TT_SET_IF_OTHER(team->forked_at, forked_at);
    TT_SET_IF_OTHER(team->construct, node);
}

void tt_team_backdate(tt_team *team, int64_t since)
{
    tt_node *construct = TT_PEEK(team->construct);
    if (construct && !TT_PEEK(team->is_folded) && !(TT_PEEK(construct->phase) & TT_ENDED_A_LOAN)) {
        TT_SET(construct->started, since);
        TT_SET(team->forked_at, since);
    }
}

TT_INLINE void book(tt_thread *thread, tt_thread_loss_kind kind, int64_t ticks)
{
    tt_node *node = thread->tree.current;
    tt_extra *extra = TT_PEEK(node->extra);
    if (TT_UNLIKELY(!extra)) {
        extra = tt_node_extra(&thread->tree.arena, node);
    }
    if (extra && ticks > 0 && node != thread->tree.base) {
        TT_ADD(extra->lost[kind], ticks);
    }
}

void tt_team_begin_as_primary(const tt_team *team, int size)
{
    tt_node *construct = TT_PEEK(team->construct);
    if (!construct) {
        return;
    }
    tt_thread *thread = tt_this_thread;
    tt_team_width_add(size - (thread->teams > 0), thread->number == 0 && thread->teams == 0);
    thread->teams++;
    if (!TT_PEEK(team->is_folded)) {
        TT_SET(TT_PEEK(construct->extra)->team_size, size);
    }
    int64_t forked_at = TT_PEEK(team->forked_at);
    book(thread, TT_LOST_IN_RUNTIME, tt_ticks() - (forked_at ? forked_at : TT_PEEK(construct->started)));
}

/* The first moments of any wait are what the runtime needs even when all threads come at once. */
TT_INLINE void end_barrier(tt_thread *thread, int64_t now)
{
    int64_t ticks = tt_less_latest_pause(thread->at_barrier_since, now);
    int64_t cost = tt_min(ticks, TT_PEEK(barrier_cost_ticks));
    book(thread, TT_LOST_IN_RUNTIME, cost);
    if (ticks > cost) {
        book(thread, TT_LOST_AT_BARRIER, ticks - cost);
    }
    thread->is_at_barrier = false;
}

/* Regions that were left open inside it are dealt with as at any other stop. */
TT_INLINE void stop_construct(tt_thread *thread, tt_node *construct, int64_t now)
{
    if (TT_LIKELY(thread->tree.current == construct) && tt_is_plainly(construct, TT_RUNNING)) {
        tt_stack_leave_plainly(&thread->tree, construct, 0, now);
    } else if (tt_node_state(construct) != TT_IDLE) {
        tt_stop_general(construct->name, construct->length);
    }
}

void tt_team_join(const tt_team *team, int size)
{
    tt_node *construct = TT_PEEK(team->construct);
    if (!construct || (TT_PEEK(tt_detours.reasons) & TT_DETOUR_OFF)) {
        return;
    }
    tt_thread *thread = tt_this_thread;
    int64_t now = tt_ticks();
    if (thread->is_at_barrier) {
        end_barrier(thread, now);
    }
    if (size > 0) {
        thread->teams--;
        tt_team_width_remove(size - (thread->teams > 0), thread->number == 0 && thread->teams == 0);
    }
    if (!TT_PEEK(team->is_folded)) {
        int64_t ticks = tt_max(now - TT_PEEK(construct->started), 0);
        TT_ADD(TT_PEEK(construct->extra)->team_ticks, size * ticks);
    }
    stop_construct(thread, construct, now);
}

tt_node *tt_worker_begin(const tt_team *team)
{
    const tt_node *primarys = TT_GET(team->construct);
    tt_thread *thread = primarys ? tt_thread_adopt() : NULL;
    tt_node *construct = thread ? tt_thread_place(thread, primarys) : NULL;
    if (!construct) {
        return NULL;
    }
    int64_t now = tt_ticks();
    int64_t forked_at = TT_GET(team->forked_at);
    forked_at = forked_at ? tt_min(forked_at, now) : now;
    tt_stack_enter_at(&thread->tree, construct, TT_PEEK(construct->phase), forked_at);
    thread->teams = 1;
    book(thread, TT_LOST_IN_RUNTIME, now - forked_at);
    return construct;
}

/* The thread keeps its place, since it may still run tasks at the join. */
void tt_worker_end(tt_node *construct)
{
    if (construct) {
        stop_construct(tt_this_thread, construct, tt_ticks());
    }
}

TT_INLINE bool is_recording_in_team(const tt_thread *thread)
{
    return thread->teams > 0 && !(TT_PEEK(tt_detours.reasons) & TT_DETOUR_OFF);
}

bool tt_worker_pause(tt_node *construct, bool has_paused_before)
{
    tt_thread *thread = tt_this_thread;
    tt_tree *tree = &thread->tree;
    if (!construct || tree->current != construct || !tt_is_plainly(construct, TT_RUNNING)) {
        return false;
    }
    int64_t now = tt_ticks();
    if (has_paused_before) {
        tt_visit_end(tree, now);
    } else {
        tt_stack_leave_plainly(tree, construct, 0, now);
    }
    thread->is_at_barrier = is_recording_in_team(thread);
    thread->at_barrier_since = now;
    return true;
}

void tt_worker_end_pause(tt_node *construct, bool was_join)
{
    tt_thread *thread = tt_this_thread;
    if (was_join || thread->tree.current != construct->parent || tt_node_state(construct) != TT_IDLE) {
        thread->is_at_barrier = false;
        return;
    }
    tt_visit_begin(&thread->tree, construct, thread->at_barrier_since);
    tt_barrier_end();
}

void tt_barrier_begin(void)
{
    tt_thread *thread = tt_this_thread;
    if (is_recording_in_team(thread)) {
        thread->is_at_barrier = true;
        thread->at_barrier_since = tt_ticks();
    }
}

void tt_barrier_end(void)
{
    tt_thread *thread = tt_this_thread;
    if (thread->is_at_barrier) {
        end_barrier(thread, tt_ticks());
    }
}

int64_t tt_lock_wait_begin(void)
{
    return is_recording_in_team(tt_this_thread) ? tt_ticks() : 0;
}

void tt_lock_wait_end(int64_t began)
{
    if (began) {
        book(tt_this_thread, TT_LOST_AT_LOCK, tt_less_latest_pause(began, tt_ticks()));
    }
}

const tt_node *tt_task_home(void)
{
    const tt_thread *thread = tt_this_thread;
    bool has_home = is_recording_in_team(thread) && thread->tree.current != thread->tree.base;
    return has_home ? thread->tree.current : NULL;
}

void tt_task_begin(tt_task_frame *frame, const tt_node *home)
{
    tt_thread *thread = tt_this_thread;
    frame->was_at_barrier = thread->is_at_barrier;
    frame->left = NULL;
    if (thread->teams == 0) {
        return;
    }
    int64_t now = tt_ticks();
    if (thread->is_at_barrier) {
        end_barrier(thread, now);
    }
    tt_node *left = thread->tree.current;
    frame->home = home && home != left ? tt_thread_twin(thread, home) : NULL;
    frame->shared =
        frame->home ? tt_move_to(&thread->tree, frame->home, frame->elapsed, TT_MOST_SUSPENDED, now) : NULL;
    frame->left = frame->shared ? left : NULL;
}

void tt_task_end(tt_task_frame *frame)
{
    tt_thread *thread = tt_this_thread;
    if (frame->left) {
        tt_move_back(&thread->tree, frame->home, frame->shared, frame->left, frame->elapsed, tt_ticks());
    }
    if (frame->was_at_barrier) {
        tt_barrier_begin();
    }
}
