/* Diagnostics on standard error. */
#ifndef TT_BASE_MESSAGE_H
#define TT_BASE_MESSAGE_H

#include "base/compiler.h"

/* Writes "ticktree: ..." as one printable line, in one write. */
TT_SHARED void tt_say(const char *format, ...) TT_PRINTF(1, 2);

/* The same for texts one after another. Async-signal-safe, which printf is not. */
#define TT_SAY_PLAINLY(...) tt_say_plainly((const char *const[]){__VA_ARGS__, NULL})
void tt_say_plainly(const char *const *texts);

#endif
