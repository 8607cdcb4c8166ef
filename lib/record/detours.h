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

/* Reasons for a start to ask more, though it stays on the fast path: see calls/calls.h. */
enum {
    TT_CARE_FOR_THREADS = 1, /* there may be teams, or a second thread records */
    TT_CARE_FOR_CLOCK = 2    /* it is not the cycle counter */
};

enum {
    TT_SMALLEST_PAGE = 4096
};

/* Alone on its cache line, which all threads read and hardly any writes. */
extern TT_HIDDEN struct tt_detours {
    _Alignas(TT_CACHE_LINE) union {
        struct {
            _Atomic unsigned cares;
            _Atomic unsigned reasons;
        };
        _Atomic uint64_t any; /* both at once; where there is a cycle counter, `cares` is its lower half */
    };
    /* TT_RUNNING; with another clock or a trace, a state that no node has. */
    _Atomic uint8_t state_for_short_stop;
    _Atomic unsigned readable_offsets; /* in a page, from which a name may be read in whole blocks */
} tt_detours;

void tt_set_detour(unsigned reason, bool on);

/* For good. */
void tt_take_care(unsigned reason);
void tt_take_care_in_stops(void);

/* At start-up. */
void tt_allow_block_reads(void);

#endif
