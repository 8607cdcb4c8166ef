/* An entry is a node of the instance's own tree. Its twin is the node that the same call has in the
 * thread's. */
#include "calls/instance_state.h"

#include "calls/calls.h"
#include "probes/notes.h"
#include "record/readings.h"
#include "runtime/runtime.h"

#include <ticktree/ticktree.h>

enum {
    INHERITED_CALL = 1 /* in an entry's `handle`: its running call has no twin */
};

tt_instance *tt_instance_create(tt_instance_owner owner)
{
    tt_ensure_started();
    tt_instance *instance = tt_pages_map(sizeof *instance);
    if (!instance || !tt_tree_init(&instance->tree)) {
        tt_pages_unmap(instance, sizeof *instance);
        return NULL;
    }
    instance->owner = owner;
    return instance;
}

void tt_instance_destroy(tt_instance *instance)
{
    tt_tree_free(&instance->tree);
    tt_pages_unmap(instance, sizeof *instance);
}

tt_arena *tt_instance_arena(tt_instance *instance)
{
    return &instance->tree.arena;
}

TT_INLINE bool is_off(void)
{
    return TT_PEEK(tt_detours.reasons) & TT_DETOUR_OFF;
}

static void start_twin(const tt_node *node, unsigned probes)
{
    tt_rules rules = {.restart = TT_RESTART_NESTS, .front_end = TT_FRONT_END_FTIMINGS, .probes = probes};
    tt_start(node->name, node->length, rules);
}

/* Null unless the thread's innermost start was of that name, and was recorded. */
static const tt_node *innermost_twin(const tt_node *node)
{
    const tt_node *twin = tt_this_thread->tree.current;
    bool is_innermost = (TT_PEEK(twin->phase) & (TT_STATE_MASK | TT_HOSTS_SHADOWS)) == TT_RUNNING;
    return is_innermost && twin->name_hash == node->name_hash ? twin : NULL;
}

/* The twin, if all that is open inside it are entries of other instances; else null. */
static const tt_node *twin_under_other_entries(const tt_tree *tree, const tt_node *node)
{
    for (const tt_node *open = tree->current; tt_node_state(open) == TT_RUNNING; open = open->parent) {
        if (TT_PEEK(open->phase) & TT_HOSTS_SHADOWS) {
            break;
        }
        if (open->name_hash == node->name_hash) {
            return open;
        }
        if (TT_PEEK(open->front_end) != TT_FRONT_END_FTIMINGS) {
            break;
        }
    }
    return NULL;
}

/* Instances are independent, so it is no mistake that their entries overlap. Those that outlast this one are
 * cut here, and go on under its parent. */
static void stop_twin(const tt_node *node)
{
    tt_tree *tree = &tt_this_thread->tree;
    const tt_node *innermost = tree->current;
    const tt_node *twin = twin_under_other_entries(tree, node);
    if (!twin || twin == innermost) {
        tt_stop(node->name, node->length);
        return;
    }
    tt_node *stopped = NULL;
    while (tree->current != twin) {
        tt_stack_stop(tree, tt_node_name(tree->current), &stopped);
    }
    tt_stop_general(node->name, node->length);
    for (int depth = twin->depth + 1; depth <= innermost->depth; depth++) {
        const tt_node *cut = innermost;
        while (cut->depth > depth) {
            cut = cut->parent;
        }
        start_twin(cut, tt_node_readings(cut) ? tt_node_readings(cut)->probes : 0);
    }
}

/* An entry keeps no extremes. `phase` is its own, plainly running. */
TT_INLINE void leave_entry(tt_tree *tree, tt_node *node, uint64_t phase, int64_t now)
{
    uint64_t idle = phase - TT_RUNNING;
    TT_SET(node->phase, idle + TT_UPDATING);
    TT_ADD(node->total, now - TT_PEEK(node->started));
    TT_SET(node->phase, idle + TT_ONE_CALL);
    tree->current = node->parent;
    tree->guess = &node->guess_next;
}

static void start_and_remember_twin(tt_node *node, unsigned probes)
{
    start_twin(node, probes);
    TT_PEEK(node->extra)->twin = innermost_twin(node) ? tt_this_thread->tree.current : &tt_no_node;
}

/* The fast paths end in a jump to one of the next three, and so need save no register. */

static TT_NOINLINE void start_apart_from_twin(tt_tree *tree, tt_node *node)
{
    if (!is_off()) {
        start_and_remember_twin(node, 0);
    }
    tt_stack_enter(tree, node, TT_PEEK(node->phase));
}

static TT_NOINLINE void stop_apart_from_twin(tt_tree *tree, tt_node *node)
{
    leave_entry(tree, node, TT_PEEK(node->phase), tt_ticks());
    if (!is_off()) {
        stop_twin(node);
    }
}

static TT_NOINLINE void publish_if_serial(tt_openmp_query in_parallel, tt_node *twin)
{
    if (TT_LIKELY(!in_parallel())) {
        TT_SET(tt_serial.node, twin);
    }
}

/* Starts an idle entry and its twin with one reading of the clock. */
TT_INLINE void start_both(tt_tree *tree, tt_node *node, uint64_t phase, tt_clock_reader read_clock)
{
    tt_thread *thread = tt_this_thread;
    tt_node *twin = TT_PEEK(node->extra)->twin;
    uint64_t twin_phase = TT_PEEK(twin->phase);
    if (TT_UNLIKELY(twin->parent != thread->tree.current || (uint8_t)twin_phase != TT_IDLE) ||
        !tt_has_no_detours() || TT_UNLIKELY(TT_PEEK(thread->tree.borrower))) {
        start_apart_from_twin(tree, node);
        return;
    }
    int64_t now = read_clock();
    tt_stack_enter_at(tree, node, phase, now);
    tt_stack_enter_at(&thread->tree, twin, twin_phase, now);
    if (TT_LIKELY(thread->in_parallel != NULL)) {
        publish_if_serial(thread->in_parallel, twin);
    }
}

/* The same for the innermost entry, if it is plainly running. */
TT_INLINE void stop_both(tt_tree *tree, tt_node *node, uint64_t phase, tt_clock_reader read_clock)
{
    tt_thread *thread = tt_this_thread;
    tt_node *twin = thread->tree.current;
    uint64_t twin_phase = TT_PEEK(twin->phase);
    if (TT_UNLIKELY(twin->name_hash != node->name_hash || (uint8_t)twin_phase != TT_RUNNING)) {
        stop_apart_from_twin(tree, node);
        return;
    }
    int64_t now = read_clock();
    leave_entry(tree, node, phase, now);
    tt_stop_fast_at(thread, twin, now);
}

static TT_NOINLINE void start_by_slow_clock(tt_tree *tree, tt_node *node)
{
    start_both(tree, node, TT_PEEK(node->phase), tt_read_slow_clock);
}

static TT_NOINLINE void stop_by_slow_clock(tt_tree *tree, tt_node *node)
{
    stop_both(tree, node, TT_PEEK(node->phase), tt_read_slow_clock);
}

TT_INLINE void start_entry(tt_tree *tree, tt_node *node, uint64_t phase)
{
    if (TT_UNLIKELY(tt_slow_clock)) {
        start_by_slow_clock(tree, node);
    } else {
        start_both(tree, node, phase, tt_cycle_counter);
    }
}

TT_INLINE void stop_entry(tt_tree *tree, tt_node *node, uint64_t phase)
{
    if (TT_UNLIKELY(tt_slow_clock)) {
        stop_by_slow_clock(tree, node);
    } else {
        stop_both(tree, node, phase, tt_cycle_counter);
    }
}

static TT_NOINLINE void start_unguessed(tt_instance *instance, const char *bytes, size_t length)
{
    tt_tree *tree = &instance->tree;
    tt_node *node =
        length <= TICKTREE_MAX_NAME ? tt_tree_find(tree, tree->current, tt_name_of(bytes, length)) : NULL;
    if (node && tt_is_plainly(node, TT_IDLE) && TT_PEEK(node->entered)) {
        *tree->guess = node;
        start_entry(tree, node, TT_PEEK(node->phase));
    } else {
        instance->owner.start(instance->owner.context, bytes, length);
    }
}

void tt_instance_start_known(tt_instance *instance, const char *bytes, size_t length)
{
    tt_node *node = *instance->tree.guess;
    uint64_t phase = TT_PEEK(node->phase);
    if (TT_LIKELY((uint8_t)phase == TT_IDLE && tt_node_is_named(node, bytes, length))) {
        start_entry(&instance->tree, node, phase);
    } else {
        start_unguessed(instance, bytes, length);
    }
}

void tt_instance_stop_known(tt_instance *instance, const char *bytes, size_t length)
{
    tt_node *node = instance->tree.current;
    uint64_t phase = TT_PEEK(node->phase);
    if (TT_LIKELY((uint8_t)phase == TT_RUNNING && tt_node_is_named(node, bytes, length))) {
        stop_entry(&instance->tree, node, phase);
    } else {
        instance->owner.stop(instance->owner.context, bytes, length);
    }
}

/* Every entry that was entered has room for its twin. Returns false when memory runs out. */
static bool make_room_for_twin(tt_tree *tree, tt_node *node)
{
    tt_extra *extra = tt_node_extra(&tree->arena, node);
    if (extra && !extra->twin) {
        extra->twin = &tt_no_node;
    }
    return extra != NULL;
}

/* Probes are dear, so this takes the values that the twin, which may be null, has just read. */
static tt_slot_set read_probes(const tt_node *twin, unsigned probes, int64_t *values)
{
    const tt_readings *read = twin ? tt_node_readings(twin) : NULL;
    tt_slot_set room = probes & TT_PROBE_COUNTERS ? ~0U : (1U << TT_SLOT_FIRST_COUNTER) - 1;
    bool is_shared = read && read->started && !(probes & ~read->probes);
    return is_shared ? tt_readings_latest(read, read->started & room, values)
                     : tt_probes_read(probes, values);
}

int64_t tt_instance_start(tt_instance *instance, tt_name name, unsigned probes)
{
    tt_tree *tree = &instance->tree;
    int status = TICKTREE_OK;
    tt_node *node = tt_stack_prepare(tree, name, TT_RESTART_NESTS, &status);
    if (!node) {
        return TT_NONE;
    }
    if (!make_room_for_twin(tree, node)) {
        *tree->guess = &tt_no_node;
        tt_stack_skip(tree, name);
        return TT_NONE;
    }
    int64_t number = TT_PEEK(node->entered) ? TT_NONE : (int64_t)node->index;
    tt_readings *readings = probes ? tt_node_readings_for(&tree->arena, node, probes) : NULL;
    start_and_remember_twin(node, probes);
    if (readings) {
        int64_t values[TT_SLOT_COUNT];
        tt_readings_start(readings, probes, read_probes(innermost_twin(node), probes, values), values);
    }
    node->handle = 0;
    tt_stack_begin(tree, node, 0, readings != NULL);
    return number;
}

/* The twin's stop reads the probes for the entry too. */
static void stop_probed(tt_tree *tree, tt_node *node, tt_readings *readings)
{
    const tt_node *twin = innermost_twin(node);
    const tt_readings *read = twin ? tt_node_readings(twin) : NULL;
    bool is_shared = read && !(readings->started & ~read->started);
    leave_entry(tree, node, TT_PEEK(node->phase) - TT_WATCHED, tt_ticks());
    if (!is_shared) {
        tt_node_update_probes(node);
    }
    stop_twin(node);
    if (is_shared) {
        int64_t values[TT_SLOT_COUNT];
        tt_readings_add(readings, tt_readings_latest(read, readings->started, values), values);
    }
    tt_node_end_probes(node);
}

/* Not through the thread's tree, where the name may be another's open region. */
static TT_NOINLINE void note_stray_stop(tt_name name)
{
    char subject[TICKTREE_MAX_NAME + 1];
    size_t length = name.length < sizeof subject ? name.length : sizeof subject - 1;
    memcpy(subject, name.bytes, length);
    subject[length] = '\0';
    if (!is_off()) {
        tt_leave_note(TT_NOTE_STRAY_STOP, subject, "");
    }
}

bool tt_instance_stop(tt_instance *instance, tt_name name)
{
    tt_tree *tree = &instance->tree;
    tt_node *innermost = tree->current;
    if (tt_is_plainly(innermost, TT_RUNNING | TT_WATCHED) && innermost->name_hash == name.hash &&
        innermost->handle != INHERITED_CALL) {
        stop_probed(tree, innermost, tt_node_readings(innermost));
        return true;
    }
    int64_t known_nodes = TT_PEEK(tree->node_count);
    tt_node *stopped = NULL;
    if (tt_stack_stop(tree, name, &stopped) == TICKTREE_ERROR_UNBALANCED) {
        note_stray_stop(name);
        return TT_PEEK(tree->node_count) == known_nodes; /* each stray name gets a node */
    }
    if (stopped && stopped->handle == INHERITED_CALL) {
        stopped->handle = 0;
    } else if (stopped == innermost) {
        stop_twin(stopped);
    } else if (stopped) {
        tt_stop(stopped->name, stopped->length);
    }
    return true;
}

bool tt_instance_stop_innermost(tt_instance *instance)
{
    tt_tree *tree = &instance->tree;
    if (tt_is_plainly(tree->current, TT_RUNNING)) {
        stop_entry(tree, tree->current, TT_PEEK(tree->current->phase));
    } else if (TT_PEEK(tree->current->phase) & TT_HOSTS_SHADOWS) {
        /* A start past one of the limits, of which only the hash is known. */
        tt_instance_stop(instance, (tt_name){"", 0, tree->shadows[tree->shadow_count - 1].name_hash});
    } else if (tree->current != tree->root) {
        tt_instance_stop(instance, tt_node_name(tree->current));
    } else {
        return false;
    }
    return true;
}

static void cover_all_nodes(tt_arena *arena, void *context)
{
    tt_instance *instance = context;
    while (instance->inherited.count < TT_PEEK(instance->tree.node_count)) {
        *TT_PUSH(arena, &instance->inherited) = instance->tree.root;
    }
}

int64_t tt_instance_inherit(tt_instance *instance, int64_t parent, tt_name name, bool running,
                            unsigned probes)
{
    tt_tree *tree = &instance->tree;
    int status = TICKTREE_OK;
    tt_node *node =
        tt_tree_child(tree, parent ? instance->inherited.items[parent] : tree->root, name, &status);
    if (!node || !make_room_for_twin(tree, node) || !tt_arena_run(&tree->arena, cover_all_nodes, instance)) {
        return TT_NONE;
    }
    instance->inherited.items[node->index] = node;
    TT_SET(node->entered, true);
    if (running) {
        node->handle = INHERITED_CALL;
        tt_stack_begin(tree, node, probes, true);
    }
    return node->index;
}
