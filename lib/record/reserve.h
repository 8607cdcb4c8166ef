/* Address space set aside while recording, so that results can be written after memory has run out.
 * It is never touched, and so takes no physical memory. */
#ifndef TT_RECORD_RESERVE_H
#define TT_RECORD_RESERVE_H

#include "base/compiler.h"

/* Sets aside what it takes to report on that many more bytes of nodes and their extras, if it can. */
void tt_reserve_for(size_t recorded_bytes);

/* Give it all back, and set it aside again if there is room. Async-signal-safe. */
void tt_reserve_release(void);
void tt_reserve_restore(void);

#endif
