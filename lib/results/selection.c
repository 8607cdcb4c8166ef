#include "results/selection.h"

#include "results/summarize.h"

/* Fills in the part's regions, and returns the new number of each of the profile's that it keeps. */
static int64_t *keep_regions(tt_arena *arena, const tt_profile *profile, const tt_thread_profile *thread,
                             tt_profile *part)
{
    bool *kept = TT_NEW(arena, bool, profile->regions.count);
    TT_EACH (const tt_row, row, thread->rows) {
        for (int64_t i = row->region; i != TT_NONE && !kept[i]; i = profile->regions.items[i].parent) {
            kept[i] = true;
        }
    }
    int64_t *numbers = TT_NEW(arena, int64_t, profile->regions.count);
    for (int64_t i = 0; i < profile->regions.count; i++) {
        if (kept[i]) {
            tt_region region = profile->regions.items[i];
            region.parent = region.parent == TT_NONE ? TT_NONE : numbers[region.parent];
            numbers[i] = part->regions.count;
            *TT_PUSH(arena, &part->regions) = region;
        }
    }
    return numbers;
}

const tt_profile *tt_profile_of_thread(tt_arena *arena, const tt_profile *profile, int64_t number)
{
    const tt_thread_profile *thread = NULL;
    TT_EACH (const tt_thread_profile, candidate, profile->threads) {
        thread = candidate->number == number ? candidate : thread;
    }
    if (!thread) {
        return NULL;
    }
    tt_profile *part = TT_NEW(arena, tt_profile, 1);
    *part = (tt_profile){
        .run = profile->run,
        .rank = profile->rank,
        .host = profile->host,
        .written_at = profile->written_at,
        .elapsed = profile->elapsed,
        .clock = profile->clock,
        .pair_cost_ps = profile->pair_cost_ps,
        .probed_pair_cost_ps = profile->probed_pair_cost_ps,
        .mpi_wrapped = profile->mpi_wrapped,
        .io_wrapped = profile->io_wrapped,
    };
    const int64_t *numbers = keep_regions(arena, profile, thread, part);
    tt_thread_profile *only = TT_PUSH(arena, &part->threads);
    *only = (tt_thread_profile){.number = number, .place = thread->place};
    TT_EACH (const tt_row, row, thread->rows) {
        tt_row *copy = TT_PUSH(arena, &only->rows);
        *copy = *row;
        copy->region = numbers[row->region];
    }
    return part;
}

const tt_summary *tt_summarize_part(tt_arena *arena, tt_merge *merge)
{
    tt_summary *summary = tt_summarize(arena, merge, NULL);
    summary->whole.stats[TT_WAIT] = NULL;
    TT_EACH (tt_summary_region, region, summary->regions) {
        region->stats[TT_WAIT] = NULL;
    }
    return summary;
}
