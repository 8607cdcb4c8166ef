/* A tree's stack of open starts that have no node of their own. Only the tree's owner may call these. */
#ifndef TT_RECORD_SHADOWS_H
#define TT_RECORD_SHADOWS_H

#include "record/tree.h"

/* Null if there is none. */
TT_INLINE tt_shadow *tt_top_shadow(const tt_tree *tree)
{
    return tree->shadow_count > 0 ? &tree->shadows[tree->shadow_count - 1] : NULL;
}

/* Inside the current node. Without room for it, the start is counted as lost. */
void tt_shadow_push(tt_tree *tree, uint64_t name_hash, tt_node *folded);

/* Removes the top one, with all its repeats. */
void tt_shadow_pop(tt_tree *tree);

/* In constant time, however many there are. */
bool tt_has_shadow(const tt_tree *tree, uint64_t name_hash);

/* In A > B > A, the second A has no node, so the clock runs on in B while A does the work. B then lends its
 * self time to A. These two go round whatever changes the stack while tree->borrower may be set. */
void tt_loan_end(tt_tree *tree, int64_t now);
void tt_loan_begin(tt_tree *tree, int64_t now);

typedef struct tt_loan {
    tt_node *borrower; /* null if there is no loan */
    tt_node *lender;
    int64_t ticks;
} tt_loan;

/* For any thread. Async-signal-safe. */
tt_loan tt_lasting_loan(const tt_tree *tree, int64_t now);

#endif
