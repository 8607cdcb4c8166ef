/* The most OpenMP threads that the process has had in teams at one time. */
#ifndef TT_RECORD_TEAM_WIDTH_H
#define TT_RECORD_TEAM_WIDTH_H

#include "base/compiler.h"

/* `threads` are a team's that were in none before. The initial thread's outermost team, which is the usual
 * one, costs no locked instruction. */
void tt_team_width_add(int threads, bool is_outermost);
void tt_team_width_remove(int threads, bool is_outermost);

/* 0 if no team was recorded. Async-signal-safe. */
int tt_team_width(void);

#endif
