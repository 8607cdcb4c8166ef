#include "dropin/gptl_shared/view.h"

typedef struct {
    tt_arena *arena;
    tt_timer_view view;
    tt_paths names;         /* parallel to view.names */
    int64_t *name_of;       /* by region */
    int64_t *last_thread;   /* by region: 1 + the last thread that has a row for it */
    int64_t *depth_of;      /* by region, on that thread */
    tt_paths links;         /* a parent's name, tagged with the child's index, on the thread at hand */
    tt_integers link_slots; /* parallel to `links`: the parent's place in the child's list */
} builder;

static void number_names(builder *build)
{
    const tt_profile *profile = build->view.profile;
    build->name_of = TT_NEW(build->arena, int64_t, profile->regions.count);
    /* By rows and not by regions, since a worker's copy of the master's path is no timer. */
    TT_EACH (const tt_thread_profile, thread, profile->threads) {
        TT_EACH (const tt_row, row, thread->rows) {
            const char *name = profile->regions.items[row->region].name;
            build->name_of[row->region] = tt_paths_add(build->arena, &build->names, TT_NONE, name);
        }
    }
    TT_RESERVE(build->arena, &build->view.names, build->names.list.count);
    build->view.names.count = build->names.list.count;
}

static tt_timer timer_of(const builder *build, const tt_row *row, int64_t thread)
{
    const tt_region *region = &build->view.profile->regions.items[row->region];
    tt_timer timer = {
        .name = tt_printable(build->arena, region->name),
        .thread = thread,
        .row = *row,
        .is_running = row->open > 0 || row->pending > 0,
    };
    timer.row.calls -= row->pending;
    timer.row.wall = tt_max(row->wall - row->unstopped, 0);
    if (timer.row.calls == timer.row.recursive) {
        timer.row.shortest = 0;
        timer.row.longest = 0;
    }
    return timer;
}

static void add_timers(builder *build, const tt_thread_profile *thread)
{
    tt_rows rows = tt_rows_by_name(build->arena, build->view.profile, thread);
    tt_timers *timers = &build->view.threads[thread->number];
    TT_RESERVE(build->arena, timers, rows.count); /* the chains point into it */
    TT_EACH (const tt_row, row, rows) {
        tt_timer *timer = TT_PUSH(build->arena, timers);
        *timer = timer_of(build, row, thread->number);
        tt_timer_chain *chain = &build->view.names.items[build->name_of[row->region]];
        if (chain->last) {
            chain->last->on_next_thread = timer;
        } else {
            chain->first = timer;
        }
        chain->last = timer;
    }
}

/* On the thread whose timers were added last. */
static tt_timer *timer_of_region(const builder *build, int64_t region)
{
    return build->view.names.items[build->name_of[region]].last;
}

static void count_starts(builder *build, tt_timer *child, const tt_timer *parent, int64_t starts)
{
    const tt_timer *timers = build->view.threads[child->thread].items;
    int64_t link =
        tt_paths_add(build->arena, &build->links, TT_PATH_TAG(child - timers), parent ? parent->name : "");
    if (link == build->link_slots.count) {
        *TT_PUSH(build->arena, &build->link_slots) = child->parents.count;
        TT_PUSH(build->arena, &child->parents)->timer = parent ? parent - timers : TT_NONE;
    }
    child->parents.items[build->link_slots.items[link]].starts += starts;
}

static void link_timers(builder *build, const tt_thread_profile *thread)
{
    build->links = (tt_paths){0};
    build->link_slots = (tt_integers){0};
    TT_EACH (const tt_row, row, thread->rows) {
        int64_t above = build->view.profile->regions.items[row->region].parent;
        bool has_parent = above != TT_NONE && build->last_thread[above] == thread->number + 1;
        int64_t depth = has_parent ? build->depth_of[above] + 1 : 0;
        build->last_thread[row->region] = thread->number + 1;
        build->depth_of[row->region] = depth;

        tt_timer *timer = timer_of_region(build, row->region);
        const tt_timer *parent = has_parent ? timer_of_region(build, above) : NULL;
        if (parent != timer) {
            timer->depth = timer->parents.count == 0 || timer->depth == depth ? depth : TT_NONE;
            count_starts(build, timer, parent, row->calls - row->recursive + row->open);
        }
    }
}

tt_timer_view tt_view_timers(tt_arena *arena, tt_front_end front_end, int64_t thread_count)
{
    const tt_profile *profile = tt_capture_for(arena, front_end);
    TT_EACH (const tt_thread_profile, thread, profile->threads) {
        thread_count = tt_max(thread_count, thread->number + 1);
    }
    builder build = {
        .arena = arena,
        .view = {profile, thread_count, TT_NEW(arena, tt_timers, thread_count), {0}},
        .last_thread = TT_NEW(arena, int64_t, profile->regions.count),
        .depth_of = TT_NEW(arena, int64_t, profile->regions.count),
    };
    number_names(&build);
    TT_EACH (const tt_thread_profile, thread, profile->threads) {
        add_timers(&build, thread);
        link_timers(&build, thread);
    }
    return build.view;
}

bool tt_chain_is_threaded(const tt_timer_chain *chain)
{
    return chain->last->thread > 0;
}

int64_t tt_thread_overhead(const tt_timer_view *view, int64_t thread)
{
    int64_t overhead = 0;
    TT_EACH (const tt_timer, timer, view->threads[thread]) {
        overhead = tt_sum(overhead, tt_row_overhead(view->profile, &timer->row));
    }
    return overhead;
}

int64_t tt_reading_total(const tt_row *row, const char *reading)
{
    const tt_reading *found = tt_row_reading(row, reading);
    return found ? found->total : 0;
}

void tt_out_padded(tt_out *out, const char *text, int64_t width)
{
    tt_out_text(out, text);
    tt_out_repeat(out, ' ', width - (int64_t)strlen(text));
}
