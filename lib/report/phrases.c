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
