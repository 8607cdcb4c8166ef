/* Where the job and its threads ran. */
#include "report/text.h"

#include <inttypes.h>

void tt_write_job_layout(tt_out *out, const tt_summary *summary)
{
    const tt_summary_run *run = &summary->run;
    tt_write_head_line(out, "Layout",
                       tt_format(out->arena, "%" PRId64 " host%s; the slowest rank is %" PRId64 ", on %s",
                                 run->host_count, run->host_count == 1 ? "" : "s", run->slowest_rank,
                                 run->slowest_host));
}

void tt_write_thread_place(tt_out *out, const tt_place *place)
{
    if (place->cpu != TT_NONE) {
        tt_out_text(out, ", on processor ");
        tt_out_integer(out, place->cpu);
    }
}
