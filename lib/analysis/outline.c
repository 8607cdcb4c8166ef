#include "analysis/outline.h"

#include "analysis/regions.h"

#include <stdlib.h>
#include <string.h>

static tt_outline_line line_of(const tt_summary *summary, int64_t index)
{
    const tt_summary_region *region = &summary->regions.items[index];
    const tt_stat *wall = region->stats[TT_WALL];
    return (tt_outline_line){
        .name = region->name,
        .region = index,
        .members = 1,
        .calls = region->calls,
        .wall = tt_time_per_rank(summary, region, TT_WALL),
        .self = tt_time_per_rank(summary, region, TT_SELF),
        .max = wall->max,
        .imbalance = wall->max - wall->mean,
    };
}

/* The time of a line that lies under another of the sum is in that sum already. */
static void add_line(tt_outline_line *sum, const tt_outline_line *line, bool nested)
{
    sum->members++;
    sum->calls = tt_sum(sum->calls, line->calls);
    sum->self = tt_sum(sum->self, line->self);
    if (!nested) {
        sum->wall = tt_sum(sum->wall, line->wall);
        sum->max = tt_sum(sum->max, line->max);
        sum->imbalance = tt_sum(sum->imbalance, line->imbalance);
    }
}

static int64_t sort_value(const tt_outline_line *line, tt_sort_key key)
{
    const int64_t values[TT_SORT_NAME + 1] = {
        [TT_SORT_TIME] = line->wall,           [TT_SORT_SELF] = line->self,   [TT_SORT_MAX] = line->max,
        [TT_SORT_IMBALANCE] = line->imbalance, [TT_SORT_CALLS] = line->calls,
    };
    return values[key];
}

static int compare_lines(const void *a, const void *b, void *context)
{
    const tt_outline_line *first = a;
    const tt_outline_line *second = b;
    tt_sort_key key = *(tt_sort_key *)context;
    int order = key == TT_SORT_NAME ? strverscmp(first->name, second->name)
                                    : TT_COMPARE(sort_value(second, key), sort_value(first, key));
    return order ? order : TT_COMPARE(first->region, second->region);
}

static void sort_lines(tt_outline *lines, tt_sort_key key)
{
    if (lines->count > 1 && key != TT_SORT_ORDER) { /* in which they come */
        qsort_r(lines->items, (size_t)lines->count, sizeof *lines->items, compare_lines, &key);
    }
}

/* Each region's depth below the view's roots, or TT_NONE outside them. */
static int64_t *depths_in_view(tt_arena *arena, const tt_summary *summary, const tt_view *view)
{
    int64_t *depths = TT_NEW(arena, int64_t, summary->regions.count);
    int64_t next_root = 0;
    for (int64_t i = 0; i < summary->regions.count; i++) {
        int64_t parent = summary->regions.items[i].parent;
        bool is_root = next_root < view->roots.count && view->roots.items[next_root] == i;
        next_root += is_root;
        if (parent != TT_NONE && depths[parent] != TT_NONE) {
            depths[i] = depths[parent] + 1;
        } else {
            depths[i] = is_root || view->roots.count == 0 ? 0 : TT_NONE;
        }
    }
    return depths;
}

/* Each region's last descendant, or itself. */
static int64_t *subtree_ends(tt_arena *arena, const tt_summary *summary)
{
    int64_t *ends = TT_NEW(arena, int64_t, summary->regions.count);
    for (int64_t i = summary->regions.count - 1; i >= 0; i--) {
        ends[i] = tt_max(ends[i], i);
        int64_t parent = summary->regions.items[i].parent;
        if (parent != TT_NONE) {
            ends[parent] = tt_max(ends[parent], ends[i]);
        }
    }
    return ends;
}

static tt_outline flat_outline(tt_arena *arena, const tt_summary *summary, const tt_view *view, int64_t least)
{
    const int64_t *depths = depths_in_view(arena, summary, view);
    const int64_t *ends = subtree_ends(arena, summary);
    int64_t *covered_until = TT_NEW(arena, int64_t, summary->regions.count); /* by name */
    tt_paths names = {0};
    tt_outline by_name = {0};
    for (int64_t i = 0; i < summary->regions.count; i++) {
        if (depths[i] == TT_NONE || summary->regions.items[i].ranks == 0) {
            continue;
        }
        tt_outline_line line = line_of(summary, i);
        int64_t name = tt_paths_add(arena, &names, TT_NONE, line.name);
        if (name == by_name.count) {
            *TT_PUSH(arena, &by_name) = line;
        } else {
            add_line(&by_name.items[name], &line, i <= covered_until[name]);
        }
        covered_until[name] = tt_max(covered_until[name], ends[i]);
    }
    sort_lines(&by_name, view->sort);

    tt_outline outline = {0};
    tt_outline_line remainder = {0};
    TT_EACH (const tt_outline_line, line, by_name) {
        if (line->max >= least) {
            *TT_PUSH(arena, &outline) = *line;
        } else {
            add_line(&remainder, line, true);
        }
    }
    if (remainder.members > 0) {
        *TT_PUSH(arena, &outline) = remainder;
    }
    return outline;
}

/* A region stays if anything under it reaches the threshold: a worker's regions can outlast their parent. */
static bool *reach_threshold(tt_arena *arena, const tt_summary *summary, int64_t least)
{
    bool *reaches = TT_NEW(arena, bool, summary->regions.count);
    for (int64_t i = summary->regions.count - 1; i >= 0; i--) {
        const tt_summary_region *region = &summary->regions.items[i];
        reaches[i] = reaches[i] || region->stats[TT_WALL]->max >= least;
        if (reaches[i] && region->parent != TT_NONE) {
            reaches[region->parent] = true;
        }
    }
    return reaches;
}

/* Sorted lines, with each remainder put after its siblings, in the order of the tree. */
static tt_outline arrange(tt_arena *arena, const tt_summary *summary, tt_outline lines,
                          const tt_outline_line *remainders)
{
    int64_t *places = TT_NEW(arena, int64_t, summary->regions.count);
    for (int64_t i = 0; i < lines.count; i++) {
        places[lines.items[i].region] = i;
    }
    for (int64_t i = 0; remainders && i <= summary->regions.count; i++) {
        if (remainders[i].members > 0) {
            *TT_PUSH(arena, &lines) = remainders[i];
        }
    }
    int64_t *parents = TT_NEW(arena, int64_t, lines.count);
    for (int64_t i = 0; i < lines.count; i++) {
        const tt_outline_line *line = &lines.items[i];
        parents[i] = line->depth > 0 ? places[summary->regions.items[line->region].parent] : TT_NONE;
    }
    const int64_t *order = tt_depth_first(arena, parents, NULL, lines.count);
    tt_outline outline = {0};
    TT_RESERVE(arena, &outline, lines.count);
    for (int64_t i = 0; i < lines.count; i++) {
        *TT_PUSH(arena, &outline) = lines.items[order[i]];
    }
    return outline;
}

static tt_outline tree_outline(tt_arena *arena, const tt_summary *summary, const tt_view *view, int64_t least)
{
    const int64_t *depths = depths_in_view(arena, summary, view);
    const int64_t *ends = subtree_ends(arena, summary);
    const bool *reaches = reach_threshold(arena, summary, least);
    tt_outline shown = {0};
    TT_RESERVE(arena, &shown, summary->regions.count);
    tt_outline_line *remainders = NULL; /* by parent + 1 */
    for (int64_t i = 0; i < summary->regions.count; i++) {
        if (depths[i] == TT_NONE) {
            continue;
        }
        tt_outline_line line = line_of(summary, i);
        line.depth = depths[i];
        if (reaches[i] && (view->depth == 0 || line.depth < view->depth)) {
            *TT_PUSH(arena, &shown) = line;
            continue;
        }
        if (!remainders) {
            remainders = TT_NEW(arena, tt_outline_line, summary->regions.count + 1);
        }
        tt_outline_line *remainder = &remainders[line.depth > 0 ? summary->regions.items[i].parent + 1 : 0];
        for (int64_t under = i; summary->regions.items[i].ranks == 0 && under <= ends[i]; under++) {
            line.wall =
                tt_sum(line.wall, line_of(summary, under).self); /* a worker has no time for its callers */
        }
        add_line(remainder, &line, false);
        remainder->members += ends[i] - i;
        remainder->region = i;
        remainder->depth = line.depth;
        i = ends[i];
    }
    if (!remainders && view->sort == TT_SORT_ORDER) {
        return shown;
    }
    sort_lines(&shown, view->sort);
    return arrange(arena, summary, shown, remainders);
}

tt_outline tt_outline_of(tt_arena *arena, const tt_summary *summary, const tt_view *view)
{
    int64_t least = tt_amount_time(view->threshold, tt_summary_elapsed(summary));
    return (view->flat ? flat_outline : tree_outline)(arena, summary, view, least);
}
