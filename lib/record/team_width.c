#include "record/team_width.h"

#include "record/node.h"

static _Alignas(TT_CACHE_LINE) _Atomic int in_outermost_team;
static _Atomic int in_other_teams;
static _Atomic int widest;

void tt_team_width_add(int threads, bool is_outermost)
{
    if (is_outermost) {
        TT_SET(in_outermost_team, threads);
    } else if (threads > 0) {
        atomic_fetch_add(&in_other_teams, threads);
    }
    int width = TT_GET(in_outermost_team) + TT_GET(in_other_teams);
    for (int known = TT_GET(widest);
         width > known && !atomic_compare_exchange_weak(&widest, &known, width);) {
    }
}

void tt_team_width_remove(int threads, bool is_outermost)
{
    if (is_outermost) {
        TT_SET(in_outermost_team, 0);
    } else if (threads > 0) {
        atomic_fetch_sub(&in_other_teams, threads);
    }
}

int tt_team_width(void)
{
    return TT_GET(widest);
}
