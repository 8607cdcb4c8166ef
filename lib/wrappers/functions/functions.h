/* The functions that have been entered, by address. */
#ifndef TT_WRAPPERS_FUNCTIONS_FUNCTIONS_H
#define TT_WRAPPERS_FUNCTIONS_FUNCTIONS_H

#include "base/hash.h"
#include "record/node.h"

#include <ticktree/ticktree.h>

/* It never moves, and only `is_timed` changes. */
typedef struct tt_function {
    const void *address;
    const char *name;
    ticktree_handle handle;
    int32_t index; /* in order of arrival */
    _Atomic bool is_timed;
} tt_function;

/* Open addressing; never more than half full. A table that was outgrown stays readable. */
typedef struct tt_function_table {
    size_t mask;
    _Atomic(tt_function *) *slots;
} tt_function_table;

extern TT_HIDDEN _Atomic(const tt_function_table *) tt_functions;

/* The function's slot, or the empty one where it belongs. */
TT_INLINE _Atomic(tt_function *) *tt_function_slot(const tt_function_table *table, const void *address,
                                                   tt_function **found)
{
    for (size_t slot = (uintptr_t)address * TT_GOLDEN_RATIO >> 32;; slot++) {
        *found = TT_GET(table->slots[slot & table->mask]);
        if (TT_LIKELY(!*found || (*found)->address == address)) {
            return &table->slots[slot & table->mask];
        }
    }
}

/* Names a new function. Returns null when memory runs out, or the library is off. Thread-safe. */
tt_function *tt_function_add(const void *address);

TT_INLINE tt_function *tt_function_at(const void *address)
{
    tt_function *known = NULL;
    tt_function_slot(TT_GET(tt_functions), address, &known);
    return TT_LIKELY(known) ? known : tt_function_add(address);
}

#endif
