/* print: which rows appear, and in what order. */
#include "layout.h"

typedef struct {
    const ft_timer *timer;
    const ft_path *path;
    double threshold;
    bool is_sorted;
    const char *text;
} printing;

/* What a row has as a parent. */
typedef struct {
    bool is_shown;
    bool has_children;
    int64_t depth;
    ft_amounts below_threshold;
    int64_t next_extra; /* its extra rows that have no place yet lie from here to `extras_end` */
    int64_t extras_end;
} family;

static family *choose_rows(tt_arena *arena, const ft_rows *rows, int64_t top, double threshold)
{
    family *families = TT_NEW(arena, family, rows->list.count);
    families[top].is_shown = true;
    for (int64_t i = top + 1; i < rows->list.count; i++) {
        const ft_row *row = &rows->list.items[i];
        family *parent = &families[row->parent];
        if (!parent->is_shown) {
            continue;
        }
        parent->has_children = true;
        families[i].depth = parent->depth + 1;
        families[i].is_shown = !__builtin_isless(tt_ticks_to_seconds(row->amounts.ticks), threshold);
        if (!families[i].is_shown) {
            ft_amounts_add(&parent->below_threshold, &row->amounts, 1);
        }
    }
    return families;
}

static void add_extra_rows(tt_arena *arena, ft_rows *rows, int64_t parent, family *of_parent, bool is_sorted)
{
    ft_row own = {.name.bytes = "(own)", .parent = parent, .amounts = rows->list.items[parent].amounts};
    ft_amounts_add(&own.amounts, &rows->list.items[parent].in_children, -1);
    own.amounts.ticks = tt_max(own.amounts.ticks, 0); /* a child may have outlasted its parent */
    ft_row below = {
        .name.bytes = "(below threshold)", .parent = parent, .amounts = of_parent->below_threshold};
    bool below_leads = is_sorted && below.amounts.ticks > own.amounts.ticks;

    of_parent->next_extra = rows->list.count;
    *TT_PUSH(arena, &rows->list) = below_leads ? below : own;
    if (below.amounts.ticks > 0) {
        *TT_PUSH(arena, &rows->list) = below_leads ? own : below;
    }
    of_parent->extras_end = rows->list.count;
}

/* Adds the extra rows, and returns all rows in the order that siblings are to have. */
static int64_t *arrange(tt_arena *arena, ft_rows *rows, family *families, bool is_sorted)
{
    int64_t entries = rows->list.count;
    const int64_t *by_place = ft_rows_in_order(arena, rows, false);
    for (int64_t i = 0; i < entries; i++) {
        if (families[i].has_children) {
            add_extra_rows(arena, rows, i, &families[i], is_sorted);
        }
    }
    const ft_row *all = rows->list.items;
    int64_t *sequence = TT_NEW(arena, int64_t, rows->list.count);
    int64_t *end = sequence;
    for (int64_t i = 0; i < entries; i++) {
        const ft_row *row = &all[by_place[i]];
        family *parent = row->parent != TT_NONE ? &families[row->parent] : NULL;
        while (parent && parent->next_extra < parent->extras_end &&
               (!is_sorted || all[parent->next_extra].amounts.ticks >= row->amounts.ticks)) {
            *end++ = parent->next_extra++;
        }
        *end++ = by_place[i];
    }
    for (family *parent = families; parent < families + entries; parent++) {
        while (parent->next_extra < parent->extras_end) {
            *end++ = parent->next_extra++;
        }
    }
    return sequence;
}

static void write_table(tt_arena *arena, ft_rows *rows, void *context)
{
    printing *job = context;
    int64_t top = ft_rows_find(arena, rows, job->path, job->path->count, "print");
    if (top == TT_NONE) {
        return;
    }
    int64_t entries = rows->list.count;
    family *families = choose_rows(arena, rows, top, job->threshold);
    const int64_t *sequence = arrange(arena, rows, families, job->is_sorted);
    const ft_row *all = rows->list.items;
    int64_t *parents = TT_NEW(arena, int64_t, rows->list.count);
    for (int64_t i = 0; i < rows->list.count; i++) {
        parents[i] = all[i].parent;
    }
    const int64_t *order = tt_depth_first(arena, parents, sequence, rows->list.count);

    tt_out out = tt_out_to_memory(arena);
    ft_write_heading(&out, job->timer);
    ft_write_row(&out, job->timer, &all[top], 0, 1);
    for (int64_t i = 0; i < rows->list.count; i++) {
        const ft_row *row = &all[order[i]];
        if (order[i] >= entries || (order[i] != top && families[order[i]].is_shown)) {
            ft_write_row(&out, job->timer, row, families[row->parent].depth + 1,
                         tt_ratio(row->amounts.ticks, all[row->parent].amounts.ticks));
        }
    }
    job->text = tt_out_string(&out);
}

void ft_timer_print(const ft_timer *timer, const ft_path *path, double threshold, int is_sorted,
                    ft_line_writer write_line, int unit)
{
    if (!TT_GET(timer->enabled) || tt_openmp_is_worker()) {
        return;
    }
    tt_ensure_started();
    tt_arena arena = {0};
    printing job = {timer, path, threshold, is_sorted, ""};
    ft_with_rows(timer, &arena, write_table, &job);
    for (const char *line = job.text; *line;) {
        size_t length = strcspn(line, "\n");
        int status = write_line(unit, line, length);
        if (status != 0) {
            tt_say("ftimings: print: cannot write to unit %d (iostat %d)", unit, status);
            break;
        }
        line += length + 1;
    }
    tt_arena_free(&arena);
}
