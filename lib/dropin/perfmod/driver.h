/* What the timers of CIME's coupled driver say about steps and components. The user's options come first. */
#ifndef TT_DROPIN_PERFMOD_DRIVER_H
#define TT_DROPIN_PERFMOD_DRIVER_H

#include "dropin/perfmod/group.h"
#include "dropin/perfmod/settings.h"

/* The timer whose calls get_timing.py, too, takes for the steps. */
#define TT_PERFMOD_STEP "CPL:CLOCK_ADVANCE"

/* For a start of that timer. */
void tt_perfmod_supply_step(const tt_perfmod_settings *settings, const char *suffix);

/* Collective, since a rank knows only the components that it runs. It adds to those of earlier calls. */
void tt_perfmod_supply_components(const tt_perfmod_group *group);

#endif
