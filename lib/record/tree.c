#include "record/tree.h"

#include "base/text.h"
#include "record/failures.h"
#include "record/reserve.h"

#include <ticktree/ticktree.h>

enum {
    FIRST_TABLE_SLOTS = 512, /* one page */
    PATHS_PERCENT_FULL = 34, /* each collision is a mispredicted branch in a start */
    NAMES_PERCENT_FULL = 75,
    HIDDEN_NODES = 2 /* the root and `strays` */
};

_Static_assert(TICKTREE_MAX_NAME <= UINT16_MAX && TICKTREE_MAX_DEPTH < UINT16_MAX, "a node holds them");

typedef size_t (*slot_function)(const tt_node *);

static size_t slot_by_path(const tt_node *node)
{
    return tt_path_slot(node->parent, node->name_hash);
}

static size_t slot_by_name(const tt_node *node)
{
    return node->name_hash;
}

static void table_put(tt_node_table *table, size_t slot, tt_node *node)
{
    while (table->slots[slot & table->mask]) {
        slot++;
    }
    table->slots[slot & table->mask] = node;
    table->used++;
}

static void table_free(tt_node_table *table)
{
    tt_pages_unmap((void *)table->slots, (table->mask + 1) * sizeof(tt_node *));
}

static bool table_make_room(tt_node_table *table, slot_function slot_of, size_t percent_full)
{
    size_t old_size = table->slots ? table->mask + 1 : 0;
    if (100 * table->used < percent_full * old_size) {
        return true;
    }
    size_t size = old_size ? 2 * old_size : FIRST_TABLE_SLOTS;
    tt_node_table larger = {tt_pages_map(size * sizeof(tt_node *)), size - 1, 0};
    if (!larger.slots) {
        return false;
    }
    for (size_t slot = 0; slot < old_size; slot++) {
        if (table->slots[slot]) {
            table_put(&larger, slot_of(table->slots[slot]), table->slots[slot]);
        }
    }
    table_free(table);
    *table = larger;
    return true;
}

static tt_node **slot_of_name(const tt_tree *tree, tt_name name)
{
    for (size_t slot = name.hash;; slot++) {
        tt_node **at = &tree->by_name.slots[slot & tree->by_name.mask];
        if (!*at || ((*at)->name_hash == name.hash && tt_node_is_named(*at, name.bytes, name.length))) {
            return at;
        }
    }
}

tt_node *tt_tree_named(const tt_tree *tree, tt_name name)
{
    return *slot_of_name(tree, name);
}

tt_node *tt_tree_hashed(const tt_tree *tree, uint64_t name_hash)
{
    for (size_t slot = name_hash;; slot++) {
        tt_node *node = tree->by_name.slots[slot & tree->by_name.mask];
        if (!node || node->name_hash == name_hash) {
            return node;
        }
    }
}

static uint8_t spelling_of(tt_name name)
{
    if (name.length == 0 || name.bytes[name.length - 1] == ' ') {
        return 0;
    }
    bool is_upper_case = name.bytes[0] != ' ';
    for (size_t at = 0; at < name.length && is_upper_case; at++) {
        is_upper_case = tt_upper_case(name.bytes[at]) == name.bytes[at];
    }
    return TT_SPELLED_TRIMMED | (is_upper_case ? TT_SPELLED_UPPER_CASE : 0);
}

static tt_node *allocate_node(tt_arena *arena, tt_name name)
{
    size_t room = name.length < TT_LEAST_NAME_ROOM ? TT_LEAST_NAME_ROOM : name.length + 1;
    return tt_try_alloc(arena, sizeof(tt_node) + room, TT_CACHE_LINE);
}

/* The node is complete before the list or the count lets a reader reach it. */
static void list_node(tt_tree *tree, tt_node *node, tt_node *parent, tt_name name)
{
    memcpy(node->name, name.bytes, name.length);
    node->length = (uint16_t)name.length;
    node->name_hash = name.hash;
    node->spelling = spelling_of(name);
    node->handle = TT_NO_HANDLE;
    node->parent = parent;
    node->depth = parent ? (uint16_t)(parent->depth + 1) : 0;
    node->index = (uint32_t)TT_PEEK(tree->node_count);
    node->guess_child = &tt_no_node;
    node->guess_next = &tt_no_node;
    TT_SET(node->shortest, INT64_MAX);
    if (tree->last_created) {
        TT_SET(tree->last_created->next_created, node);
    }
    tree->last_created = node;
    TT_ADD(tree->node_count, 1);
}

static tt_node *create_node(tt_tree *tree, tt_node *parent, tt_name name)
{
    tt_node *node = allocate_node(&tree->arena, name);
    if (!node) {
        return NULL;
    }
    if (tree->covered > 0 && tree->arena.mapped > tree->covered) {
        tt_reserve_for(tree->arena.mapped - tree->covered);
    }
    tree->covered = tree->arena.mapped;
    tt_tree_enter_list(tree);
    list_node(tree, node, parent, name);
    tt_tree_leave_list(tree);
    return node;
}

tt_node *tt_tree_leaf(tt_tree *tree, tt_node *parent, const char *name, tt_kind kind)
{
    if (parent->depth >= TICKTREE_MAX_DEPTH || TT_PEEK(tree->node_count) >= TICKTREE_MAX_PATHS) {
        return NULL;
    }
    tt_name unhashed = {name, strlen(name), 0};
    tt_node *leaf = allocate_node(&tree->leaf_arena, unhashed);
    if (!leaf || !tt_node_extra(&tree->leaf_arena, leaf)) {
        return NULL;
    }
    TT_SET(leaf->kind, (uint8_t)kind);
    list_node(tree, leaf, parent, unhashed);
    return leaf;
}

bool tt_tree_init(tt_tree *tree)
{
    tt_name nameless = {"", 0, 0};
    tree->root = create_node(tree, NULL, nameless);
    tree->strays = create_node(tree, NULL, nameless);
    if (!tree->root || !tree->strays || !table_make_room(&tree->by_path, slot_by_path, PATHS_PERCENT_FULL) ||
        !table_make_room(&tree->by_name, slot_by_name, NAMES_PERCENT_FULL)) {
        tt_tree_free(tree);
        return false;
    }
    tree->base = tree->root;
    tree->current = tree->root;
    tree->guess = &tree->root->guess_child;
    return true;
}

void tt_tree_free(tt_tree *tree)
{
    table_free(&tree->by_path);
    table_free(&tree->by_name);
    table_free(&tree->hints);
    tt_arena_free(&tree->arena);
    tt_arena_free(&tree->leaf_arena);
}

void tt_tree_add_hint(tt_tree *tree, const char *name, tt_node *node)
{
    if (tree->hints.mask < tree->by_path.mask) {
        table_free(&tree->hints);
        tree->hints.slots = tt_pages_map((tree->by_path.mask + 1) * sizeof(tt_node *));
        tree->hints.mask = tree->hints.slots ? tree->by_path.mask : 0;
    }
    if (tree->hints.slots) {
        *tt_tree_hint(tree, name) = node;
    }
}

static tt_failure obstacle(tt_tree *tree, const tt_node *parent, tt_name name)
{
    if (name.length > TICKTREE_MAX_NAME) {
        return TT_FAILURE_LONG_NAME;
    }
    if (parent->depth >= TICKTREE_MAX_DEPTH) {
        return TT_FAILURE_DEPTH;
    }
    if (TT_PEEK(tree->node_count) >= TICKTREE_MAX_PATHS + HIDDEN_NODES) {
        return TT_FAILURE_PATHS;
    }
    bool room = table_make_room(&tree->by_path, slot_by_path, PATHS_PERCENT_FULL) &&
                table_make_room(&tree->by_name, slot_by_name, NAMES_PERCENT_FULL);
    return room ? TT_FAILURE_NONE : TT_FAILURE_MEMORY;
}

tt_node *tt_tree_child(tt_tree *tree, tt_node *parent, tt_name name, int *status)
{
    tt_node *node = tt_tree_find(tree, parent, name);
    if (node) {
        return node;
    }
    tt_failure failure = obstacle(tree, parent, name);
    node = failure == TT_FAILURE_NONE ? create_node(tree, parent, name) : NULL;
    if (!node) {
        *status = tt_fail(failure == TT_FAILURE_NONE ? TT_FAILURE_MEMORY : failure);
        return NULL;
    }
    table_put(&tree->by_path, slot_by_path(node), node);
    if (parent != tree->strays) {
        tt_node **newest = slot_of_name(tree, name);
        tree->by_name.used += *newest == NULL;
        node->same_name = *newest;
        *newest = node;
    }
    return node;
}
