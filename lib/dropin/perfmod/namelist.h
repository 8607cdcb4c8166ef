/* The assignments in a file of Fortran namelists. A compiler's own reader would need every name of a group,
 * and seldom says what is wrong. */
#ifndef TT_DROPIN_PERFMOD_NAMELIST_H
#define TT_DROPIN_PERFMOD_NAMELIST_H

#include "dropin/dropin.h"

typedef struct tt_assignment {
    const char *group; /* "" outside groups */
    int64_t group_line;
    const char *key;
    const char *value; /* without quotes, and with a blank between several; null if no "=" follows the key */
    int64_t line;
} tt_assignment;

typedef TT_LIST(tt_assignment) tt_assignments;

tt_assignments tt_scan_namelists(tt_arena *arena, const char *text);

#endif
