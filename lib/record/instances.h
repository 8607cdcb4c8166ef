/* Trees that a drop-in owns, apart from the threads' own. Their rows are reported as the initial thread's. */
#ifndef TT_RECORD_INSTANCES_H
#define TT_RECORD_INSTANCES_H

#include "record/gather.h"

/* Returns null when memory runs out. */
tt_tree *tt_instance_make(bool is_reported);

/* Frees the tree. What it recorded stays in the rank's results. */
TT_SHARED void tt_instance_destroy(tt_tree *tree);

bool tt_instances_were_used(void);

/* Async-signal-safe. */
void tt_instances_gather(tt_gatherer *gatherer);

/* Forgets the destroyed ones. The living ones are their owners' to reset. */
void tt_instances_reset(void);

#endif
