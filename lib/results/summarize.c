#include "results/summarize.h"

#include "findings/findings.h"

tt_summary *tt_summarize(tt_arena *arena, tt_merge *merge, const tt_integers *missing)
{
    tt_analysis analysis = tt_analyze(arena, merge, missing);
    tt_make_findings(&analysis);
    return analysis.summary;
}
