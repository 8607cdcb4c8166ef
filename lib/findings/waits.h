/* Waiting that no region's uneven work explains. */
#ifndef TT_FINDINGS_WAITS_H
#define TT_FINDINGS_WAITS_H

#include "findings/blame.h"

void tt_find_pipeline(tt_budget *budget, tt_blamed *blamed);

/* For what all else has left. Its finding takes over what was laid to the time outside all regions. */
void tt_find_unexplained_waiting(tt_budget *budget, tt_blamed *blamed);

#endif
