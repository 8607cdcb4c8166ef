/* Which ranks made the others lose most. */
#include "analysis/analysis.h"
#include "profile/fields.h"

#include <stdlib.h>

enum {
    CULPRITS = 3
};

static int by_path_and_rank(const void *left, const void *right)
{
    const tt_blame *a = left;
    const tt_blame *b = right;
    return a->path != b->path ? TT_COMPARE(a->path, b->path) : TT_COMPARE(a->rank, b->rank);
}

static void consider_culprit(tt_arena *arena, tt_culprits *culprits, tt_culprit culprit)
{
    TT_RESERVE(arena, culprits, CULPRITS + 1);
    int64_t at = culprits->count;
    for (; at > 0 && culprits->items[at - 1].share < culprit.share; at--) {
        culprits->items[at] = culprits->items[at - 1];
    }
    culprits->items[at] = culprit;
    culprits->count = tt_min(culprits->count + 1, CULPRITS);
}

tt_culprits *tt_name_culprits(const tt_analysis *analysis, tt_blames *blames)
{
    tt_culprits *culprits = TT_NEW(analysis->arena, tt_culprits, analysis->merge->regions.count);
    int64_t *totals = TT_NEW(analysis->arena, int64_t, analysis->merge->regions.count);
    if (blames->count > 0) {
        qsort(blames->items, (size_t)blames->count, sizeof(tt_blame), by_path_and_rank);
    }
    TT_EACH (const tt_blame, blame, *blames) {
        totals[blame->path] = tt_sum(totals[blame->path], blame->lost);
    }
    int64_t lost = 0;
    TT_EACH (const tt_blame, blame, *blames) {
        lost = tt_sum(lost, blame->lost);
        if (blame + 1 < blames->items + blames->count && by_path_and_rank(blame, blame + 1) == 0) {
            continue;
        }
        tt_culprit culprit = {blame->rank, tt_stored_ratio(tt_ratio(lost, totals[blame->path]))};
        if (culprit.rank != TT_NONE && culprit.share > 0) {
            consider_culprit(analysis->arena, &culprits[blame->path], culprit);
        }
        lost = 0;
    }
    return culprits;
}
