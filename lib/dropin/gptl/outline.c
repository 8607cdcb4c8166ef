#include "dropin/gptl/outline.h"

#include "dropin/gptl/state.h"

#include <inttypes.h>

enum {
    /* A few dozen timers with two parents each can make a full tree of any size. Past so many lines, a
     * timer's children are listed only where it first appears. */
    LONGEST_FULL_TREE = 1000000
};

int64_t tt_gptl_parent_count(const tt_timer *timer)
{
    int64_t count = 0;
    TT_EACH (const tt_timer_parent, parent, timer->parents) {
        count += parent->starts > 0;
    }
    return count;
}

/* Whether `timer` is at or above `candidate`, by the choices made for later timers. */
static bool would_close_cycle(const int64_t *chosen, int64_t timer, int64_t candidate)
{
    while (candidate > timer) {
        candidate = chosen[candidate];
    }
    return candidate == timer;
}

static bool is_better(const tt_timer_parent *later, const tt_timer_parent *earlier, int method)
{
    switch (method) {
    case GPTLfirst_parent:
        return later->starts > 0 && earlier->starts == 0;
    case GPTLlast_parent:
        return later->starts > 0;
    default:
        return later->starts > earlier->starts;
    }
}

/* Backwards: a timer's first parent is an earlier one, which has not chosen yet and so is always safe. */
static int64_t *choose_parents(tt_arena *arena, const tt_timers *timers, int method)
{
    int64_t *chosen = TT_NEW(arena, int64_t, timers->count);
    for (int64_t timer = timers->count - 1; timer >= 0; timer--) {
        const tt_timer_parent *best = timers->items[timer].parents.items;
        TT_EACH (const tt_timer_parent, parent, timers->items[timer].parents) {
            if (is_better(parent, best, method) && !would_close_cycle(chosen, timer, parent->timer)) {
                best = parent;
            }
        }
        chosen[timer] = best->timer;
    }
    return chosen;
}

/* By 1 + the parent, so that the top level comes first. */
static tt_integers *list_children(tt_arena *arena, const tt_timers *timers, int method)
{
    const int64_t *chosen = choose_parents(arena, timers, method);
    tt_integers *children = TT_NEW(arena, tt_integers, timers->count + 1);
    for (int64_t timer = 0; timer < timers->count; timer++) {
        TT_EACH (const tt_timer_parent, parent, timers->items[timer].parents) {
            if (parent->timer == chosen[timer] || (method == GPTLfull_tree && parent->starts > 0)) {
                *TT_PUSH(arena, &children[parent->timer + 1]) = timer;
            }
        }
    }
    return children;
}

typedef struct {
    int64_t timer;
    int64_t children_done;
} visit;

/* Depth first, never entering a timer below itself. Returns false if it gave up on a tree too long. */
static bool walk(tt_arena *arena, const tt_timers *timers, const tt_integers *children, bool repeat_children,
                 tt_outline *lines)
{
    visit *path = TT_NEW(arena, visit, timers->count + 1);
    bool *is_on_path = TT_NEW(arena, bool, timers->count + 1);
    bool *was_entered = TT_NEW(arena, bool, timers->count);
    path[0].timer = TT_NONE;
    lines->count = 0;
    for (int64_t depth = 0; depth >= 0;) {
        visit *at = &path[depth];
        if (at->children_done == children[at->timer + 1].count) {
            is_on_path[at->timer + 1] = false;
            depth--;
            continue;
        }
        int64_t child = children[at->timer + 1].items[at->children_done++];
        if (is_on_path[child + 1]) {
            continue;
        }
        if (repeat_children && lines->count == LONGEST_FULL_TREE) {
            return false;
        }
        *TT_PUSH(arena, lines) = (tt_outline_line){&timers->items[child], depth};
        if (repeat_children || !was_entered[child]) {
            was_entered[child] = true;
            is_on_path[child + 1] = true;
            path[++depth] = (visit){child, 0};
        }
    }
    return true;
}

tt_outline tt_gptl_outline(tt_arena *arena, const tt_timers *timers, int method)
{
    tt_outline lines = {0};
    const tt_integers *children = list_children(arena, timers, method);
    if (!walk(arena, timers, children, true, &lines)) {
        walk(arena, timers, children, false, &lines);
    }
    return lines;
}

static const tt_timer *first_own_timer(const tt_timers *timers)
{
    int64_t earlier = tt_gptl_timers_before_initialize();
    return earlier < timers->count ? &timers->items[earlier] : timers->items;
}

tt_gptl_columns tt_gptl_choose_columns(const tt_timer_view *view)
{
    bool has_wall = tt_gptl_option(GPTLwall);
    return (tt_gptl_columns){
        .profile = view->profile,
        .has_cpu = tt_gptl_option(GPTLcpu),
        .has_wall = has_wall,
        .has_overhead = has_wall && tt_gptl_option(GPTLoverhead),
        .has_rates = has_wall && tt_gptl_option(GPTLpersec),
        .whole = has_wall && tt_gptl_option(GPTLpercent) ? first_own_timer(&view->threads[0]) : NULL,
    };
}

void tt_gptl_write_overheads(tt_out *out, const tt_timer_view *view)
{
    int64_t sum = 0;
    for (int64_t thread = 0; thread < view->thread_count; thread++) {
        int64_t overhead = tt_thread_overhead(view, thread);
        tt_out_printf(out, "OVERHEAD.%03" PRId64 " (wallclock seconds) = %9.3g\n", thread,
                      tt_in_seconds(overhead));
        sum = tt_sum(sum, overhead);
    }
    tt_out_printf(out, "OVERHEAD.SUM (wallclock seconds) = %9.3g\n", tt_in_seconds(sum));
}

void tt_gptl_write_parents_title(tt_out *out, int64_t thread)
{
    tt_out_printf(out, "\nMultiple parent info for thread %" PRId64 ":\n", thread);
    if (tt_gptl_option(GPTLdopr_preamble)) {
        tt_out_text(out, "Each group below is about one timer, which is its last, indented line.\n"
                         "The lines above that one are its parents.\n"
                         "A parent's number says how often the timer was started inside it.\n"
                         "The timer's own number is its finished calls.\n\n");
    }
}
