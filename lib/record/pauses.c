#include "record/pauses.h"

#include "base/lock.h"
#include "record/clock.h"
#include "record/threads.h"

_Atomic int64_t tt_paused_until;

static tt_lock lock;
static tt_arena extras; /* a node's own arena is only for its thread */
static bool holds_now[TT_PAUSE_CAUSES];
static _Atomic int64_t past[TT_PAUSE_CAUSES];

/* The pause that lasts. */
static _Atomic int cause_now = TT_NONE;
static _Atomic int64_t began;
static bool began_in_team;
static tt_node *innermost[2]; /* open at its start: on the thread that began it, and on the initial one */

/* Nothing starts during a pause, so only a node's latest call can lie in it. */
static int64_t part_of_lasting_pause(const tt_node *node, const tt_tally *tally, int64_t now)
{
    const tt_extra *extra = TT_GET(node->extra);
    int64_t stopped_call = extra && TT_GET(extra->handed_over) > 0 ? 0 : tally->latest;
    int64_t end =
        tally->started + (tally->state == TT_IDLE ? stopped_call : tt_unstopped_ticks(node, tally, now));
    return tally->started <= TT_GET(began) ? tt_max(tt_min(end, now) - TT_GET(began), 0) : 0;
}

static void charge(tt_node *node, int cause, int64_t now)
{
    tt_tally tally = tt_node_tally(node);
    int64_t ticks = part_of_lasting_pause(node, &tally, now);
    tt_extra *extra = ticks > 0 ? tt_node_extra(&extras, node) : NULL;
    if (extra) {
        TT_ADD(extra->paused[cause], ticks);
    }
}

/* What the team's other threads have open is their secret, so all their regions are tried. */
static void charge_all_threads(int cause, int64_t now)
{
    for (const tt_thread *thread = tt_first_thread(); thread; thread = TT_GET(thread->next)) {
        for (tt_node *node = thread->tree.root; node; node = TT_GET(node->next_created)) {
            charge(node, cause, now);
        }
    }
}

static void end_pause(int64_t now)
{
    int cause = TT_PEEK(cause_now);
    TT_SET(tt_paused_until, now);
    TT_SET(cause_now, TT_NONE);
    TT_ADD(past[cause], tt_max(now - TT_PEEK(began), 0));
    if (began_in_team) {
        charge_all_threads(cause, now);
        return;
    }
    for (int64_t i = 0; i < TT_COUNT_OF(innermost); i++) {
        for (tt_node *node = innermost[i]; node && node->parent; node = node->parent) {
            charge(node, cause, now);
        }
    }
}

static void begin_pause(int cause, int64_t now)
{
    const tt_thread *caller = tt_thread_if_known();
    began_in_team = caller && caller->teams > 0;
    innermost[0] = caller ? caller->tree.current : NULL;
    innermost[1] = caller && caller->number == 0 ? NULL : TT_GET(tt_serial.node);
    TT_SET(began, now);
    TT_SET(tt_paused_until, INT64_MAX);
    TT_SET(cause_now, cause);
}

bool tt_is_paused(void)
{
    return TT_GET(cause_now) != TT_NONE;
}

void tt_pause_set(tt_pause_cause cause, bool holds)
{
    tt_lock_take(&lock);
    holds_now[cause] = holds;
    int next = holds_now[TT_PAUSE_IN_MPI_STARTUP] ? TT_PAUSE_IN_MPI_STARTUP : TT_NONE;
    next = holds_now[TT_PAUSE_BY_USER] ? TT_PAUSE_BY_USER : next;
    if (next != TT_PEEK(cause_now)) {
        int64_t now = tt_ticks();
        if (TT_PEEK(cause_now) != TT_NONE) {
            end_pause(now);
        }
        if (next != TT_NONE) {
            begin_pause(next, now);
        }
    }
    tt_lock_release(&lock);
}

void tt_pauses_reset(int64_t now)
{
    tt_lock_take(&lock);
    for (int cause = 0; cause < TT_PAUSE_CAUSES; cause++) {
        TT_SET(past[cause], 0);
    }
    TT_SET(began, now);
    tt_lock_release(&lock);
}

int64_t tt_in_latest_pause(int64_t since, int64_t now)
{
    return tt_max(tt_min(TT_GET(tt_paused_until), now) - tt_max(TT_GET(began), since), 0);
}

tt_paused tt_paused_in_all(int64_t now)
{
    tt_paused paused = {0};
    for (int cause = 0; cause < TT_PAUSE_CAUSES; cause++) {
        paused.ticks[cause] = TT_GET(past[cause]);
    }
    int cause = TT_GET(cause_now);
    if (cause != TT_NONE) {
        paused.ticks[cause] += tt_max(now - TT_GET(began), 0);
    }
    return paused;
}

tt_paused tt_paused_in(const tt_node *node, const tt_tally *tally, int64_t now)
{
    tt_paused paused = {0};
    const tt_extra *extra = TT_GET(node->extra);
    for (int cause = 0; extra && cause < TT_PAUSE_CAUSES; cause++) {
        paused.ticks[cause] = TT_GET(extra->paused[cause]);
    }
    int cause = TT_GET(cause_now);
    if (cause != TT_NONE) {
        paused.ticks[cause] += part_of_lasting_pause(node, tally, now);
    }
    return paused;
}
