/* The text that comes before the tables. */
#ifndef TT_DROPIN_GPTL_PREAMBLE_H
#define TT_DROPIN_GPTL_PREAMBLE_H

#include "dropin/dropin.h"

/* The lines that both reports start with. */
void tt_gptl_write_version(tt_out *out, bool had_errors);

/* All that timing.NNNNNN has before its first table. */
void tt_gptl_write_preamble(tt_out *out, const tt_profile *profile, bool is_flat);

#endif
