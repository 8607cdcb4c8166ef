#include "results/summarize.h"

#include "analysis/sites.h"
#include "findings/findings.h"

tt_summary *tt_summarize(tt_arena *arena, tt_merge *merge, const tt_integers *missing)
{
    tt_merge_widen(arena, merge);
    tt_joined_sites joined = tt_join_sites(arena, merge);
    tt_analysis analysis = tt_analyze(arena, joined.merge, missing);
    tt_make_findings(&analysis);
    tt_part_sites(&analysis, &joined);
    return analysis.summary;
}
