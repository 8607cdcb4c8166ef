/* Reasons for every start to leave the fast path, in one word that the fast path tests at once. */
#ifndef TT_RECORD_DETOURS_H
#define TT_RECORD_DETOURS_H

#include "probes/probes.h"

#include <stdatomic.h>

enum {
    TT_DETOUR_PROBES = TT_ALL_PROBES, /* those that are on */
    TT_DETOUR_DISABLED = 1 << TT_PROBE_BITS,
    TT_DETOUR_AWAITS_MPI = 2 << TT_PROBE_BITS,
    TT_DETOUR_OFF = 4 << TT_PROBE_BITS /* switched off, or in a forked child */
};

/* Alone on its cache line, which all threads read and hardly any writes. */
extern TT_HIDDEN struct tt_detours {
    _Alignas(TT_CACHE_LINE) _Atomic unsigned reasons;
} tt_detours;

void tt_set_detour(unsigned reason, bool on);

#endif
