/* Starts and stops for Fortran, whose names have a length and may be padded. */
#ifndef TT_DROPIN_GPTL_TIMERS_H
#define TT_DROPIN_GPTL_TIMERS_H

#include <stddef.h>

int tt_gptl_start_padded(const char *name, size_t length);
int tt_gptl_stop_padded(const char *name, size_t length);
int tt_gptl_start_handle_padded(const char *name, size_t length, int *handle);
int tt_gptl_stop_handle_padded(const char *name, size_t length, int *handle);

#endif
