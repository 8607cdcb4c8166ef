#include "report/timeline.h"

#include <stdlib.h>

typedef struct {
    tt_arena *arena;
    tt_clocks *clocks;
} search;

static bool add_rank(tt_arena *scratch, const tt_profile *profile, void *context)
{
    (void)scratch;
    const search *in = context;
    tt_clocks_add(in->arena, in->clocks, profile);
    return true;
}

const tt_traces *tt_find_traces(tt_arena *arena, const tt_rank_source *ranks)
{
    tt_traces *traces = TT_NEW(arena, tt_traces, 1);
    traces->ranks = ranks;
    ranks->each(arena, ranks, add_rank, &(search){arena, &traces->clocks});
    tt_clocks_align(arena, &traces->clocks);
    return traces->clocks.traced_ranks > 0 ? traces : NULL;
}

/* A parent comes before its children, in the list of regions too. */
static int outer_first(const void *left, const void *right)
{
    const tt_slice *a = left;
    const tt_slice *b = right;
    if (a->start != b->start) {
        return TT_COMPARE(a->start, b->start);
    }
    return a->end != b->end ? TT_COMPARE(b->end, a->end) : TT_COMPARE(a->region, b->region);
}

static void nest(tt_arena *arena, tt_slices *slices)
{
    tt_integers ends = {0}; /* of the slices round the next */
    TT_EACH (tt_slice, slice, *slices) {
        while (ends.count > 0 && ends.items[ends.count - 1] <= slice->start) {
            ends.count--;
        }
        slice->end = ends.count > 0 ? tt_min(slice->end, ends.items[ends.count - 1]) : slice->end;
        *TT_PUSH(arena, &ends) = slice->end;
    }
}

tt_slices tt_slices_of(tt_arena *arena, const tt_traces *traces, const tt_profile *profile,
                       const tt_thread_profile *thread)
{
    tt_slices slices = {0};
    const tt_calls *calls = thread->calls;
    for (int64_t i = 0; calls && i < calls->regions.count; i++) {
        int64_t start = calls->starts.items[i];
        *TT_PUSH(arena, &slices) = (tt_slice){
            calls->regions.items[i], tt_common_time(&traces->clocks, profile->rank, start),
            tt_common_time(&traces->clocks, profile->rank, tt_sum(start, calls->durations.items[i])),
            i >= calls->regions.count - calls->open};
    }
    if (slices.count > 0) {
        qsort(slices.items, (size_t)slices.count, sizeof(tt_slice), outer_first);
    }
    nest(arena, &slices);
    return slices;
}

int64_t tt_typical_step(const tt_summary *summary, const tt_trace *trace)
{
    int64_t median = summary->steps ? summary->steps->median : 0;
    const tt_traced_step *nearest = NULL;
    TT_EACH (const tt_traced_step, step, trace->steps) {
        if (step->is_sampled &&
            (!nearest || llabs(step->duration - median) < llabs(nearest->duration - median))) {
            nearest = step;
        }
    }
    return nearest ? nearest->number : 0;
}
