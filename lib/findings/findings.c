#include "findings/findings.h"

#include "findings/causes.h"

#include <stdlib.h>

static int by_falling_stake(const void *left, const void *right)
{
    const tt_finding *a = left;
    const tt_finding *b = right;
    if (a->stake != b->stake) {
        return TT_COMPARE(b->stake, a->stake);
    }
    return a->region != b->region ? TT_COMPARE(a->region, b->region) : strcmp(a->text, b->text);
}

void tt_make_findings(const tt_analysis *analysis)
{
    tt_find_incomplete(analysis);
    tt_find_mistakes(analysis);
    tt_find_overhead(analysis);
    tt_find_imbalance(analysis);
    tt_find_slow_steps(analysis);
    tt_find_bad_placement(analysis);

    tt_summary *summary = analysis->summary;
    if (summary->findings.count > 0) {
        qsort(summary->findings.items, (size_t)summary->findings.count, sizeof(tt_finding), by_falling_stake);
    }
}
