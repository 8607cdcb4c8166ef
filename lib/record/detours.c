#include "record/detours.h"

#include "record/node.h"

#include <stdlib.h>
#include <string.h>

struct tt_detours tt_detours = {.state_for_short_stop = TT_RUNNING};

void tt_set_detour(unsigned reason, bool on)
{
    if (on) {
        atomic_fetch_or(&tt_detours.reasons, reason);
    } else {
        atomic_fetch_and(&tt_detours.reasons, ~reason);
    }
}

void tt_take_care(unsigned reason)
{
    if (reason & ~TT_GET(tt_detours.cares)) {
        atomic_fetch_or(&tt_detours.cares, reason);
    }
    if (reason & TT_CARE_FOR_CLOCK) {
        tt_take_care_in_stops();
    }
}

void tt_take_care_in_stops(void)
{
    TT_SET(tt_detours.state_for_short_stop, UINT8_MAX);
}

/* Valgrind's Memcheck would report them, though it lets the C library's own pass. */
void tt_allow_block_reads(void)
{
    const char *preloaded = getenv("LD_PRELOAD");
    if (!preloaded || !strstr(preloaded, "vgpreload_memcheck")) {
        TT_SET(tt_detours.readable_offsets, TT_SMALLEST_PAGE - TT_LEAST_NAME_ROOM);
    }
}
