/* What all reports say of a summary's hot spots. */
#include "base/text.h"
#include "profile/summary.h"

const tt_hot_spots *tt_own_hot_spots(const tt_summary *summary, int64_t region)
{
    return region == TT_NONE ? &summary->untimed_hot_spots : &summary->regions.items[region].hot_spots;
}

int64_t tt_sampled_time(const tt_summary_region *region)
{
    return region->stats[TT_SAMPLED] ? region->stats[TT_SAMPLED]->mean : 0;
}

int64_t tt_own_sampled_time(const tt_summary *summary, int64_t region)
{
    if (region != TT_NONE) {
        return tt_sampled_time(&summary->regions.items[region]);
    }
    int64_t in_regions = 0;
    TT_EACH (const tt_summary_region, timed, summary->regions) {
        double entered = tt_ratio(timed->ranks, summary->whole.ranks);
        in_regions = tt_sum(in_regions, tt_round((double)tt_sampled_time(timed) * entered));
    }
    return summary->untimed_hot_spots.count > 0 ? tt_max(tt_sampled_time(&summary->whole) - in_regions, 0)
                                                : 0;
}

const char *tt_hot_spot_name(tt_arena *arena, const tt_hot_spot *spot)
{
    const char *name = tt_short_name(arena, spot->function);
    return *spot->inlined_in ? TT_JOIN(arena, name, ", inlined in ", tt_short_name(arena, spot->inlined_in))
                             : name;
}

const char *tt_hot_spot_place(tt_arena *arena, const tt_hot_spot *spot)
{
    return spot->line > 0
               ? TT_JOIN(arena, tt_short_name(arena, spot->file), ":", tt_integer_text(arena, spot->line, 1))
               : tt_short_name(arena, spot->object);
}

const char *tt_hot_spot_phrase(tt_arena *arena, const tt_hot_spot *spot)
{
    const char *name =
        strcmp(spot->function, TT_NO_SYMBOL) == 0 ? "code without symbols" : tt_hot_spot_name(arena, spot);
    const char *place = tt_hot_spot_place(arena, spot);
    return *place ? TT_JOIN(arena, name, " (", place, ")") : name;
}
