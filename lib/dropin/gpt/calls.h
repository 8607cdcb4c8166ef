/* Starts and stops for Fortran, whose names have a length and may be padded. */
#ifndef TT_DROPIN_GPT_CALLS_H
#define TT_DROPIN_GPT_CALLS_H

#include <stddef.h>

int tt_gpt_start_padded(const char *name, size_t length);
int tt_gpt_stop_padded(const char *name, size_t length);

#endif
