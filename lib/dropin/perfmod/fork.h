/* What the fork of GPTL has beyond the common files, for perf_mod to build on. */
#ifndef TT_DROPIN_PERFMOD_FORK_H
#define TT_DROPIN_PERFMOD_FORK_H

#include "dropin/gptl/state.h"

/* GPTLstart, GPTLstop and GPTLstartstop_vals, for a counted name and a text to append. */
int tt_fork_start(const char *name, size_t length, const char *suffix);
int tt_fork_stop(const char *name, size_t length, const char *suffix);
int tt_fork_add(const char *name, size_t length, const char *suffix, double seconds, int calls);

void tt_fork_forget_prefixes(void);

/* Whether the caller is in an OpenMP team of several threads. */
bool tt_fork_is_in_parallel(void);

/* Reports go under this text, until it is set to null. It is not copied. */
void tt_fork_set_heading(const char *text);

/* The first line of both reports. */
void tt_fork_write_version(tt_out *out);

/* Writes a name, in quotes if the option says so, and pads it to what one of `width` bytes would take. */
void tt_fork_write_name(tt_out *out, const char *name, int64_t width);

/* The columns that quotes add to a name. */
int tt_fork_quotes_width(void);

#endif
