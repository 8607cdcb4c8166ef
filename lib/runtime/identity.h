/* Changing the identity. None of these is thread-safe. */
#ifndef TT_RUNTIME_IDENTITY_H
#define TT_RUNTIME_IDENTITY_H

#include "runtime/runtime.h"

/* From the launcher's environment, at start-up. A serial program's forked child gets a folder of its own. */
void tt_identity_guess(bool is_forked);

/* From MPI_COMM_WORLD, which overrules the launcher. */
void tt_identity_join_world(int64_t rank, int64_t ranks);

void tt_identity_set(const tt_identity *identity);

/* Components of one job number their ranks alike, so only one can have a folder. The first to claim it gets
 * true; the others move to a folder inside it. */
bool tt_claim_folder(void);
bool tt_folder_is_claimed(void);
void tt_move_to_subfolder(tt_identity *identity, const char *name);

#endif
