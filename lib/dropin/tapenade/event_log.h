/* Each thread's events, kept in memory until they are written as Tapenade's log. */
#ifndef TT_DROPIN_TAPENADE_EVENT_LOG_H
#define TT_DROPIN_TAPENADE_EVENT_LOG_H

#include "tapenade/format.h"

#include <stddef.h>

/* The log stays balanced whatever the calls are: an end first closes what is open inside its item, and an
 * end of nothing is left out. */
void tt_tapenade_log(tt_tapenade_kind kind, const char *name, size_t length);

/* Writes one file for each thread that has events, or one without events. Logging may go on. */
void tt_tapenade_write_logs(void);

#endif
