#include "analysis/throughput.h"

#include "analysis/analysis.h"
#include "analysis/likeness.h"

enum {
    DAYS_IN_A_YEAR = 365,
    HOURS_IN_A_DAY = 24,
    NS_IN_A_MICROSECOND = 1000
};

tt_throughput *tt_throughput_of(tt_arena *arena, int64_t step_length, int64_t step_time, int64_t cores)
{
    if (step_length <= 0 || step_time <= 0 || cores <= 0) {
        return NULL;
    }
    double sypd = tt_ratio(step_length, step_time) * NS_IN_A_MICROSECOND / DAYS_IN_A_YEAR;
    tt_throughput *throughput = TT_NEW(arena, tt_throughput, 1);
    *throughput = (tt_throughput){sypd, HOURS_IN_A_DAY * (double)cores / sypd, step_length, step_time, cores};
    return throughput;
}

void tt_rate_throughput(const tt_analysis *analysis)
{
    const tt_merged_run *run = &analysis->merge->run;
    if (run->loop_steps > 0 && run->step_length.min == run->step_length.max) {
        analysis->summary->throughput =
            tt_throughput_of(analysis->arena, run->step_length.max, run->loop_time / run->loop_steps,
                             tt_round(tt_job_size(analysis->summary)));
    }
}
