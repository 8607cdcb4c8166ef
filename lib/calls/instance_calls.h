/* Starts and stops on an instance's tree. A name that is already open nests, and recording goes on while
 * the library is disabled or off. Only the thread that uses the tree may call these. */
#ifndef TT_CALLS_INSTANCE_CALLS_H
#define TT_CALLS_INSTANCE_CALLS_H

#include "record/tree.h"

/* Returns null when memory runs out. An instance works even with the library switched off, since programs
 * act on its times. Use it through stack.h, from one thread at a time. */
TT_SHARED tt_tree *tt_instance_create(void);

/* The fast path: starts a child that was entered before, if it has no probe to read. Otherwise it does
 * nothing and returns false. */
TT_SHARED bool tt_instance_start_known(tt_tree *tree, const char *bytes, size_t length);

/* Stops the current node, if it has that name and nothing more to do. Otherwise as above. */
TT_SHARED bool tt_instance_stop_current(tt_tree *tree, const char *bytes, size_t length);

/* The general path after tt_stack_prepare. It reads `probes`, and those that the options ask for. */
TT_SHARED void tt_instance_begin(tt_tree *tree, tt_node *node, unsigned probes);

/* Finds or makes a child without starting it. Returns null past a limit or out of memory. */
TT_SHARED tt_node *tt_instance_child(tt_tree *tree, tt_node *parent, tt_name name);

/* Makes a node that is off the stack as it was before its first start. */
TT_SHARED void tt_instance_forget(tt_tree *tree, tt_node *node);

#endif
