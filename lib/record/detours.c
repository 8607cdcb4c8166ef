#include "record/detours.h"

struct tt_detours tt_detours;

void tt_set_detour(unsigned reason, bool on)
{
    if (on) {
        atomic_fetch_or(&tt_detours.reasons, reason);
    } else {
        atomic_fetch_and(&tt_detours.reasons, ~reason);
    }
}
