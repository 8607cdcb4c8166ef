/* What an instance holds. Not for drop-ins. */
#ifndef TT_CALLS_INSTANCE_STATE_H
#define TT_CALLS_INSTANCE_STATE_H

#include "calls/instance.h"

struct tt_instance {
    tt_tree tree;
    tt_instance_owner owner;
    TT_LIST(tt_node *) inherited; /* by number */
};

#endif
