/* A call tree: its nodes, and how to find one. A thread owns one, and so does an ftimings instance.
 * Only the owner may call these. stack.h starts and stops the nodes. */
#ifndef TT_RECORD_TREE_H
#define TT_RECORD_TREE_H

#include "base/hash.h"
#include "profile/kinds.h"
#include "record/node.h"

/* A name that holds no zero byte, and need not end with one. */
typedef struct tt_name {
    const char *bytes;
    size_t length;
    uint64_t hash;
} tt_name;

/* Open addressing. */
typedef struct tt_node_table {
    tt_node **slots;
    size_t mask;
    size_t used;
} tt_node_table;

/* An open start that has no node of its own: a recursive one, or one that was not recorded. */
typedef struct tt_shadow {
    tt_node *host;    /* the innermost node when it began */
    tt_node *folded;  /* the open node of the same name, for a recursive call */
    tt_node *running; /* whose self time passes while this is the innermost */
    uint64_t name_hash;
    int64_t repeats;
} tt_shadow;

typedef struct tt_tree {
    tt_node **guess;  /* to the node most likely to start next, always a child of `current` */
    tt_node *current; /* the innermost open node, or `base` */
    tt_node_table by_path;
    tt_node **guess_after_miss; /* `guess`, if the next start follows one that was not guessed */
    int64_t misses_in_a_row;
    tt_node_table hints; /* by the address of the caller's name; no slots until the order seems random */

    struct tt_thread_trace *trace; /* or null */

    tt_node *base;   /* the root, or the node that a worker's regions sit under; never running */
    tt_node *root;   /* first in the list of created nodes */
    tt_node *strays; /* second in it; its children count the stops that had no start */
    tt_node *last_created;
    _Atomic int64_t node_count;
    tt_node_table by_name; /* the newest node of each name */
    int64_t detached_count;

    tt_shadow *shadows;
    int32_t *first_shadows; /* a hash table by name: 1 + the index of its lowest shadow */
    int64_t shadow_count;
    int64_t shadow_capacity;
    int64_t lost_starts; /* that there was no room to remember; as many stray stops are forgiven */

    _Atomic(tt_node *) borrower; /* or null; see shadows.h */
    _Atomic(tt_node *) lender;
    _Atomic int64_t lent_since;
    tt_node *no_guess;

    tt_arena arena;
    size_t covered; /* the arena's bytes that the reserve allows for */
    tt_arena leaf_arena;
    _Atomic bool is_in_list;
} tt_tree;

/* A signal handler on the tree's thread may add to the leaves. These two go round all work on them and on the
 * list of created nodes. The first returns false, and needs no second, if it has interrupted such work. */
TT_INLINE bool tt_tree_enter_list(tt_tree *tree)
{
    bool was_free = !TT_PEEK(tree->is_in_list);
    TT_SET(tree->is_in_list, true);
    atomic_signal_fence(memory_order_seq_cst);
    return was_free;
}

TT_INLINE void tt_tree_leave_list(tt_tree *tree)
{
    TT_SET(tree->is_in_list, false);
}

TT_INLINE tt_name tt_name_of(const char *bytes, size_t length)
{
    return (tt_name){bytes, length, tt_hash_bytes(bytes, length)};
}

TT_INLINE tt_name tt_node_name(const tt_node *node)
{
    return (tt_name){node->name, node->length, node->name_hash};
}

TT_INLINE bool tt_node_is_named(const tt_node *node, const char *bytes, size_t length)
{
    return TT_LIKELY(node->length == length) && tt_same_bytes(node->name, bytes, length);
}

TT_INLINE size_t tt_path_slot(const tt_node *parent, uint64_t name_hash)
{
    return name_hash + (uintptr_t)parent / TT_CACHE_LINE * (TT_GOLDEN_RATIO >> 32);
}

/* Returns null if `parent` has no such child. */
TT_INLINE tt_node *tt_tree_find(const tt_tree *tree, const tt_node *parent, tt_name name)
{
    for (size_t slot = tt_path_slot(parent, name.hash);; slot++) {
        tt_node *node = tree->by_path.slots[slot & tree->by_path.mask];
        if (TT_UNLIKELY(!node) || (TT_LIKELY(node->name_hash == name.hash && node->parent == parent) &&
                                   tt_node_is_named(node, name.bytes, name.length))) {
            return node;
        }
    }
}

/* The same by the name's hash alone, for a caller that checks the name or a handle itself. */
TT_INLINE tt_node *tt_tree_find_hashed(const tt_tree *tree, const tt_node *parent, uint64_t name_hash)
{
    for (size_t slot = tt_path_slot(parent, name_hash);; slot++) {
        tt_node *node = tree->by_path.slots[slot & tree->by_path.mask];
        if (TT_UNLIKELY(!node) || TT_LIKELY(node->name_hash == name_hash && node->parent == parent)) {
            return node;
        }
    }
}

enum {
    TT_MISSES_THAT_MEAN_RANDOM = 32
};

/* Where the order is random, the name's address gives a second guess, sooner than its bytes give a hash. */
TT_INLINE tt_node **tt_tree_hint(const tt_tree *tree, const char *name)
{
    /* Neighbours in memory stay neighbours here, which spares cache misses. Those within a block are set
     * apart. */
    enum {
        BLOCK = 16,
        APART = 61
    };
    uintptr_t address = (uintptr_t)name;
    size_t slot = tt_path_slot(tree->current, address / BLOCK + address % BLOCK * APART);
    return &tree->hints.slots[slot & tree->hints.mask];
}

/* Notes that the name at that address led to `node`, a child of the current one. */
void tt_tree_add_hint(tt_tree *tree, const char *name, tt_node *node);

/* After a start that was not guessed. Where the order is random, a guess only costs a cache miss. */
TT_INLINE void tt_tree_learn(tt_tree *tree, tt_node *started)
{
    tree->misses_in_a_row = tree->guess == tree->guess_after_miss ? tree->misses_in_a_row + 1 : 0;
    tree->guess_after_miss = &started->guess_next;
    tt_node *guess = tree->misses_in_a_row < TT_MISSES_THAT_MEAN_RANDOM ? started : &tt_no_node;
    if (*tree->guess != guess) {
        *tree->guess = guess;
    }
}

/* Sets up a zeroed tree. Returns false when memory runs out. */
bool tt_tree_init(tt_tree *tree);

/* No other thread may be reading the tree. */
void tt_tree_free(tt_tree *tree);

/* Finds or makes a child. Past a limit or out of memory it returns null, and sets *status. */
tt_node *tt_tree_child(tt_tree *tree, tt_node *parent, tt_name name, int *status);

/* Makes a child that is never started, and has an extra. It is in no table and has an arena of its own, so a
 * handler may make one in the middle of any start or stop. Null past a limit, or out of memory. */
tt_node *tt_tree_leaf(tt_tree *tree, tt_node *parent, const char *name, tt_kind kind);

/* The newest node of a name, from which `same_name` leads to the others; or null. */
tt_node *tt_tree_named(const tt_tree *tree, tt_name name);

/* The same for a name of which only the hash is known. */
tt_node *tt_tree_hashed(const tt_tree *tree, uint64_t name_hash);

#endif
