/* The functions, routines and kernels that hooks have reported, by a key: an address, or a name's hash. */
#ifndef TT_CALLS_FUNCTIONS_H
#define TT_CALLS_FUNCTIONS_H

#include "base/hash.h"
#include "record/node.h"

#include <ticktree/ticktree.h>

/* It never moves, and only `is_timed` changes. */
typedef struct tt_function {
    uint64_t key;
    const char *name;
    ticktree_handle handle;
    int32_t index; /* in order of arrival */
    bool is_never_dropped;
    _Atomic bool is_timed;
} tt_function;

typedef struct tt_function_name {
    const char *text; /* the same on every rank; a long one is cut */
    bool is_excluded; /* under another spelling */
    bool is_never_dropped;
} tt_function_name;

/* Called when a key is new, with no lock held. */
typedef tt_function_name (*tt_function_namer)(tt_arena *arena, const void *subject);

/* Open addressing; never more than half full. A table that was outgrown stays readable. */
typedef struct tt_function_table {
    size_t mask;
    _Atomic(tt_function *) *slots;
} tt_function_table;

extern TT_SHARED _Atomic(const tt_function_table *) tt_functions;

/* The function's slot, or the empty one where it belongs. */
TT_INLINE _Atomic(tt_function *) *tt_function_slot(const tt_function_table *table, uint64_t key,
                                                   tt_function **found)
{
    for (size_t slot = key * TT_GOLDEN_RATIO >> 32;; slot++) {
        *found = TT_GET(table->slots[slot & table->mask]);
        if (TT_LIKELY(!*found || (*found)->key == key)) {
            return &table->slots[slot & table->mask];
        }
    }
}

/* Names a new function. Returns null when memory runs out, or the library is off. Thread-safe. */
TT_SHARED tt_function *tt_function_add(uint64_t key, tt_function_namer namer, const void *subject);

TT_INLINE tt_function *tt_function_for(uint64_t key, tt_function_namer namer, const void *subject)
{
    tt_function *known = NULL;
    tt_function_slot(TT_GET(tt_functions), key, &known);
    return TT_LIKELY(known) ? known : tt_function_add(key, namer, subject);
}

#endif
