#include "analysis/likeness.h"

#include "base/out.h"
#include "base/units.h"

double tt_job_size(const tt_summary *run)
{
    return (double)tt_max(run->run.ranks, 1) * (double)tt_max(run->run.threads, 1);
}

const char *tt_other_program(tt_arena *arena, const tt_summary *run, const tt_summary *reference)
{
    if (strcmp(run->run.program, reference->run.program) == 0) {
        return NULL;
    }
    return tt_format(arena, "is of %s, not %s", run->run.program, reference->run.program);
}

const char *tt_other_size(tt_arena *arena, const tt_summary *run, const tt_summary *reference)
{
    if (run->run.ranks != reference->run.ranks) {
        return tt_format(arena, "has %s, not %s", tt_counted(arena, run->run.ranks, "rank"),
                         tt_exact(reference->run.ranks).text);
    }
    if (run->run.threads != reference->run.threads) {
        return tt_format(arena, "has %s on a rank, not %s", tt_counted(arena, run->run.threads, "thread"),
                         tt_exact(reference->run.threads).text);
    }
    return NULL;
}
