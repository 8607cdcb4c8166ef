/* Where threads were found, by region and program counter. The tree is the call path, so nothing is unwound.
 */
#ifndef TT_RECORD_CODE_SAMPLES_H
#define TT_RECORD_CODE_SAMPLES_H

#include "profile/profile.h"
#include "record/tree.h"

/* Returns false when memory runs out. */
bool tt_code_samples_prepare(void);

/* From a signal handler: the calling thread has run for `time` since its last sample, and is now at
 * `address`. Time that has an account of its own, such as waiting in MPI, is left out. */
void tt_code_samples_add(uintptr_t address, int64_t time);

void tt_code_samples_reset(void);

/* Adds those of one tree to the profile, still unnamed. `regions` is by node. Async-signal-safe. */
void tt_code_samples_capture(tt_arena *arena, tt_profile *profile, const tt_tree *tree,
                             const tt_integers *regions);

/* While it holds, the thread gives no samples: that time has an account of its own. */
extern TT_HIDDEN TT_THREAD_LOCAL volatile bool tt_is_in_file_call;

#endif
