#include "report/phrases.h"

#include "base/out.h"
#include "base/units.h"

#include <math.h>

const char *tt_amount_text(tt_arena *arena, tt_amount amount)
{
    return amount.time ? tt_copy_text(arena, tt_duration(amount.time).text)
                       : tt_format(arena, "%g%%", 100 * amount.share);
}

const char *tt_signed_percent(tt_arena *arena, double fraction)
{
    return fabs(fraction) < 0.0005 ? "0.0%" : tt_format(arena, "%+.1f%%", 100 * fraction);
}

tt_figure tt_share_of_run(const tt_summary *summary, int64_t time)
{
    int64_t run = tt_summary_elapsed(summary);
    return time <= run ? tt_percent(tt_ratio(time, run)) : (tt_figure){""};
}

const char *tt_note_on(const tt_summary_region *region)
{
    if (region->stats[TT_HANDED_OVER]) {
        return "handed over";
    }
    return region->stats[TT_SERVICE] && tt_is_mpi(region->kind) ? "service thread" : "";
}
