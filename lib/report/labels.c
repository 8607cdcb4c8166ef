#include "report/labels.h"

#include "base/out.h"
#include "base/units.h"

enum {
    MOST_LEVELS = 16 /* regions whose paths end alike for longer are told apart by their numbers */
};

static void number_equal_siblings(tt_arena *arena, const tt_summary *summary, const char **names)
{
    tt_paths taken = {0}; /* its indices are the regions' */
    TT_RESERVE(arena, &taken.list, summary->regions.count);
    int64_t *uses = TT_NEW(arena, int64_t, summary->regions.count);
    for (int64_t i = 0; i < summary->regions.count; i++) {
        const char *spoken = names[i];
        int64_t parent = summary->regions.items[i].parent;
        for (int64_t same; (same = tt_paths_add(arena, &taken, parent, names[i])) != i;) {
            names[i] = tt_format(arena, "%s #%s", spoken, tt_exact(++uses[same] + 1).text);
        }
    }
}

/* By region. A name loses its padding and, if very long, its end; "#2" then tells siblings apart. */
static const char **spoken_names(tt_arena *arena, const tt_summary *summary)
{
    const char **names = TT_NEW(arena, const char *, summary->regions.count);
    bool are_as_given = true;
    for (int64_t i = 0; i < summary->regions.count; i++) {
        names[i] = tt_spoken_name(arena, summary->regions.items[i].name);
        are_as_given &= names[i] == summary->regions.items[i].name;
    }
    if (!are_as_given) {
        number_equal_siblings(arena, summary, names);
    }
    return names;
}

/* A region that has namesakes, while its callers are looked at one by one. */
typedef struct {
    int64_t region;
    int64_t caller; /* the last that was looked at; TT_NONE past the top */
    int64_t group;  /* of the regions whose paths end alike so far */
    int64_t group_size;
} namesake;
typedef TT_LIST(namesake) namesakes;

/* Splits the groups by their callers at `level`, and keeps the regions that still have namesakes. */
static void split_groups(tt_arena *arena, tt_labels *labels, tt_paths *groups, namesakes *open, int64_t level)
{
    int64_t first_group = groups->list.count;
    tt_arena scratch = tt_arena_scratch(arena);
    int64_t *sizes = TT_NEW(&scratch, int64_t, open->count);
    TT_EACH (namesake, one, *open) {
        const char *name = one->caller == TT_NONE ? "" : labels->names[one->caller];
        one->group = tt_paths_add(arena, groups, one->group, name);
        sizes[one->group - first_group]++;
    }
    int64_t kept = 0;
    TT_EACH (namesake, one, *open) {
        int64_t size = sizes[one->group - first_group];
        if (one->caller == TT_NONE) {
            continue;
        }
        if (size < one->group_size && level > 0) {
            *TT_PUSH(arena, &labels->levels[one->region]) = level;
        }
        if (size > 1) {
            int64_t caller = labels->summary->regions.items[one->caller].parent;
            open->items[kept++] = (namesake){one->region, caller, one->group, size};
        }
    }
    open->count = kept;
    tt_arena_free(&scratch);
}

tt_labels tt_label_regions(tt_arena *arena, const tt_summary *summary)
{
    tt_labels labels = {summary, spoken_names(arena, summary),
                        TT_NEW(arena, tt_integers, summary->regions.count)};
    namesakes open = {0};
    TT_RESERVE(arena, &open, summary->regions.count);
    for (int64_t i = 0; i < summary->regions.count; i++) {
        *TT_PUSH(arena, &open) = (namesake){i, i, TT_NONE, summary->regions.count};
    }
    tt_paths groups = {0};
    TT_RESERVE(arena, &groups.list, summary->regions.count);
    for (int64_t level = 0; open.count > 0 && level < MOST_LEVELS; level++) {
        split_groups(arena, &labels, &groups, &open, level);
    }
    TT_EACH (const namesake, one, open) {
        labels.levels[one->region].count = 0;
        *TT_PUSH(arena, &labels.levels[one->region]) = TT_NONE;
    }
    return labels;
}

/* As MITgcm's do: "DYNAMICS [FORWARD_STEP]". */
static bool names_its_caller(const char *name)
{
    return strchr(name, '[') && name[strlen(name) - 1] == ']';
}

const char *tt_label_of(tt_arena *arena, const tt_labels *labels, int64_t region)
{
    const tt_summary_region *regions = labels->summary->regions.items;
    const char *label = labels->names[region];
    int64_t caller = region;
    int64_t reached = 0;
    if (regions[region].parent != TT_NONE && !names_its_caller(label)) {
        caller = regions[region].parent;
        reached = 1;
        label = tt_format(arena, "%s > %s", labels->names[caller], label);
    }
    TT_EACH (const int64_t, level, labels->levels[region]) {
        if (*level == TT_NONE) {
            label = tt_format(arena, "%s (region %s)", label, tt_exact(region).text);
        } else if (*level > reached) {
            const char *gap = *level > reached + 1 ? "... > " : "";
            for (; reached < *level; reached++) {
                caller = regions[caller].parent;
            }
            label = tt_format(arena, "%s > %s%s", labels->names[caller], gap, label);
        }
    }
    return label;
}

tt_partial_tree tt_partial_tree_new(tt_arena *arena, const tt_labels *labels)
{
    return (tt_partial_tree){labels, TT_NEW(arena, int64_t, labels->summary->regions.count)};
}

tt_row_name tt_name_row(tt_arena *arena, const tt_partial_tree *tree, int64_t region)
{
    int64_t parent = tree->labels->summary->regions.items[region].parent;
    int64_t depth = parent == TT_NONE ? 0 : tree->child_depths[parent];
    tree->child_depths[region] = depth + 1;
    return (tt_row_name){depth,
                         depth > 0 ? tree->labels->names[region] : tt_label_of(arena, tree->labels, region)};
}
