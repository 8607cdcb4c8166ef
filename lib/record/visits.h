/* A thread that runs a task works for a while in another region than the one that it has open. It *visits*
 * that region: time is added, and no call. Only the tree's owner may call these. */
#ifndef TT_RECORD_VISITS_H
#define TT_RECORD_VISITS_H

#include "record/tree.h"

/* Of an idle child of the current node, and of the current node. */
void tt_visit_begin(tt_tree *tree, tt_node *node, int64_t now);
void tt_visit_end(tt_tree *tree, int64_t now);

/* Suspends the open calls that `target` is not under, keeping their times in `elapsed`, and visits down to
 * it. Returns the deepest node that stays as it is; or null, having done nothing, if the move is not
 * possible. */
tt_node *tt_move_to(tt_tree *tree, tt_node *target, int64_t *elapsed, int most_suspended, int64_t now);

/* Undoes that, up to `left`, which was the current node. */
void tt_move_back(tt_tree *tree, tt_node *target, tt_node *shared, tt_node *left, const int64_t *elapsed,
                  int64_t now);

#endif
