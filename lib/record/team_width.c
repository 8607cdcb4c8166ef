#include "record/team_width.h"

#include "record/node.h"

/* On a cache line of their own, which every fork writes. */
static struct {
    _Alignas(TT_CACHE_LINE) _Atomic int in_outermost_team;
    _Atomic int in_other_teams;
    _Atomic int widest;
} count;

void tt_team_width_add(int threads, bool is_outermost)
{
    if (is_outermost) {
        TT_SET(count.in_outermost_team, threads);
    } else if (threads > 0) {
        atomic_fetch_add(&count.in_other_teams, threads);
    }
    int width = TT_GET(count.in_outermost_team) + TT_GET(count.in_other_teams);
    for (int known = TT_GET(count.widest);
         width > known && !atomic_compare_exchange_weak(&count.widest, &known, width);) {
    }
}

void tt_team_width_remove(int threads, bool is_outermost)
{
    if (is_outermost) {
        TT_SET(count.in_outermost_team, 0);
    } else if (threads > 0) {
        atomic_fetch_sub(&count.in_other_teams, threads);
    }
}

int tt_team_width(void)
{
    return TT_GET(count.widest);
}
