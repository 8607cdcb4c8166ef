#include "analysis/likeness.h"

#include "base/out.h"
#include "base/units.h"

int64_t tt_threads_of_a_rank(const tt_summary *run)
{
    if (run->run.openmp_threads > 0) {
        return tt_max(run->run.threads, run->run.openmp_threads);
    }
    int64_t busy = 0;
    int64_t ranks = 0;
    TT_EACH (const tt_host, host, run->hosts) {
        busy = tt_sum(busy, host->busy_threads);
        ranks = tt_sum(ranks, host->ranks);
    }
    return tt_max(run->run.threads, tt_max(tt_round(tt_ratio(busy, ranks)), 1));
}

double tt_job_size(const tt_summary *run)
{
    return (double)tt_max(run->run.ranks, 1) * (double)tt_threads_of_a_rank(run);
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
    if (tt_threads_of_a_rank(run) != tt_threads_of_a_rank(reference)) {
        return tt_format(arena, "has %s on a rank, not %s",
                         tt_counted(arena, tt_threads_of_a_rank(run), "thread"),
                         tt_exact(tt_threads_of_a_rank(reference)).text);
    }
    return NULL;
}
