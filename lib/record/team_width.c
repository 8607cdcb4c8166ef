#include "record/team_width.h"

#include "record/node.h"

/* Each team adds its workers to the one thread that the process started with. */
static _Alignas(TT_CACHE_LINE) _Atomic int outermost_workers;
static _Atomic int other_workers;
static _Atomic int widest;

void tt_team_width_add(int size, bool is_outermost)
{
    if (is_outermost) {
        TT_SET(outermost_workers, size - 1);
    } else if (size > 1) {
        atomic_fetch_add(&other_workers, size - 1);
    }
    int width = 1 + TT_GET(outermost_workers) + TT_GET(other_workers);
    for (int known = TT_GET(widest);
         width > known && !atomic_compare_exchange_weak(&widest, &known, width);) {
    }
}

void tt_team_width_remove(int size, bool is_outermost)
{
    if (is_outermost) {
        TT_SET(outermost_workers, 0);
    } else if (size > 1) {
        atomic_fetch_sub(&other_workers, size - 1);
    }
}

int tt_team_width(void)
{
    return TT_GET(widest);
}
