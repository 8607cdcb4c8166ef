#ifndef TT_DROPIN_DRHOOK_HOOK_H
#define TT_DROPIN_DRHOOK_HOOK_H

#include <stddef.h>

/* One call of dr_hook. Only the handle's address is used, since its value may be fiat's. */
void tt_drhook(const char *name, size_t length, int action, const void *handle);

#endif
