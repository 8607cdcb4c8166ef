/* The public calls that take a name. */
#include "base/text.h"
#include "calls/calls.h"
#include "calls/guesses.h"
#include "calls/left_out.h"
#include "record/handed_over.h"

#include <ticktree/ticktree.h>

static const tt_rules gptl_rules = {.front_end = TT_FRONT_END_GPTL};

TT_INLINE bool is_named(const tt_node *node, const char *bytes, size_t length)
{
    return TT_LIKELY(node->length == length) && tt_starts_with_name_of(node, bytes, length);
}

/* Null unless the name at that address led to a child of the current node before. */
TT_INLINE tt_node *hinted(const tt_tree *tree, const char *name)
{
    tt_node *node = tree->hints.slots ? *tt_tree_hint(tree, name) : NULL;
    return node && TT_LIKELY(node->parent == tree->current && !TT_OWN(tree->borrower)) ? node : NULL;
}

TT_INLINE int start_found(tt_thread *thread, tt_node *node, tt_rules rules)
{
    tt_tree_learn(&thread->tree, node);
    return tt_start_guess(thread, node, rules);
}

static TT_NOINLINE int start_by_hash(const char *bytes, size_t length, tt_rules rules)
{
    tt_tree *tree = &tt_this_thread->tree;
    tt_node *node = bytes && length <= TICKTREE_MAX_NAME
                        ? tt_tree_find_hashed(tree, tree->current, tt_hash_bytes(bytes, length))
                        : NULL;
    if (TT_UNLIKELY(!node) || !is_named(node, bytes, length) ||
        TT_UNLIKELY(!TT_OWN(node->entered) || TT_OWN(tree->borrower))) {
        return tt_start_general(bytes, length, rules, 0);
    }
    if (tree->misses_in_a_row >= TT_MISSES_THAT_MEAN_RANDOM) {
        tt_tree_add_hint(tree, bytes, node);
    }
    return start_found(tt_this_thread, node, rules);
}

TT_NOINLINE int tt_start_unguessed(const char *bytes, size_t length, tt_rules rules)
{
    tt_thread *thread = tt_this_thread;
    tt_node *node = hinted(&thread->tree, bytes);
    return node && bytes && is_named(node, bytes, length) ? start_found(thread, node, rules)
                                                          : start_by_hash(bytes, length, rules);
}

TT_INLINE int start_counted(const char *bytes, size_t length, tt_rules rules)
{
    tt_thread *thread = tt_this_thread;
    tt_node *node = *thread->tree.guess;
    if (TT_LIKELY(bytes != NULL) && is_named(node, bytes, length)) {
        return tt_start_guess(thread, node, rules);
    }
    return tt_start_unguessed(bytes, length, rules);
}

TT_INLINE int stop_counted(const char *bytes, size_t length)
{
    tt_thread *thread = tt_this_thread;
    tt_node *node = thread->tree.current;
    if (TT_LIKELY(bytes != NULL) && is_named(node, bytes, length)) {
        return tt_stop_innermost(thread, node);
    }
    return tt_stop_general(bytes, length);
}

/* The fast paths cannot see that a name is detached under another parent. */
TT_INLINE bool may_be_refused(const tt_thread *thread, tt_rules rules)
{
    return TT_UNLIKELY(thread->tree.detached_count > 0) && rules.restart == TT_RESTART_IS_REFUSED;
}

int tt_start(const char *bytes, size_t length, tt_rules rules)
{
    return may_be_refused(tt_this_thread, rules) ? tt_start_general(bytes, length, rules, 0)
                                                 : start_counted(bytes, length, rules);
}

int tt_stop(const char *bytes, size_t length)
{
    return stop_counted(bytes, length);
}

/* The entries end in a jump to one of the next five, and so need save no register. */

static TT_NOINLINE int measure_and_start(const char *name, tt_rules rules)
{
    return start_counted(name, name ? strnlen(name, TICKTREE_MAX_NAME + 1) : 0, rules);
}

static TT_NOINLINE int look_up_and_start(const char *name, tt_rules rules)
{
    tt_thread *thread = tt_this_thread;
    tt_node *node = hinted(&thread->tree, name);
    return node && tt_is_surely_named(node, name) ? start_found(thread, node, rules)
                                                  : measure_and_start(name, rules);
}

static TT_NOINLINE int measure_and_stop(const char *name)
{
    return stop_counted(name, name ? strnlen(name, TICKTREE_MAX_NAME + 1) : 0);
}

static TT_NOINLINE int trim_and_start(const char *name, size_t length)
{
    return start_counted(name, tt_trimmed_length(name, length), (tt_rules){0});
}

static TT_NOINLINE int trim_and_stop(const char *name, size_t length)
{
    return stop_counted(name, tt_trimmed_length(name, length));
}

TT_INLINE int start_terminated(const char *name, tt_rules rules)
{
    tt_thread *thread = tt_this_thread;
    tt_node *node = *thread->tree.guess;
    if (tt_is_surely_named(node, name)) {
        return tt_start_guess(thread, node, rules);
    }
    return look_up_and_start(name, rules);
}

int ticktree_start(const char *name)
{
    return start_terminated(name, (tt_rules){0});
}

int ticktree_stop(const char *name)
{
    tt_thread *thread = tt_this_thread;
    tt_node *node = thread->tree.current;
    return tt_is_surely_named(node, name) ? tt_stop_innermost(thread, node) : measure_and_stop(name);
}

int ticktree_start_n(const char *name, size_t length)
{
    return start_counted(name, length, (tt_rules){0});
}

int ticktree_stop_n(const char *name, size_t length)
{
    return stop_counted(name, length);
}

int tt_start_padded(const char *name, size_t length)
{
    tt_thread *thread = tt_this_thread;
    tt_node *node = *thread->tree.guess;
    return tt_is_surely_named_padded(node, name, length) ? tt_start_guess(thread, node, (tt_rules){0})
                                                         : trim_and_start(name, length);
}

int tt_stop_padded(const char *name, size_t length)
{
    tt_thread *thread = tt_this_thread;
    tt_node *node = thread->tree.current;
    return tt_is_surely_named_padded(node, name, length) ? tt_stop_innermost(thread, node)
                                                         : trim_and_stop(name, length);
}

int tt_start_gptl(const char *name)
{
    return start_terminated(name, gptl_rules);
}

int tt_start_gptl_n(const char *name, size_t length)
{
    return start_counted(name, length, gptl_rules);
}

int tt_start_gptl_if_checksum(const char *name, int handle)
{
    tt_thread *thread = tt_this_thread;
    tt_node *node = *thread->tree.guess;
    bool is_guessed = TT_LIKELY(tt_checksum_of(node->name_hash) == handle) && tt_is_surely_named(node, name);
    return is_guessed ? tt_start_guess(thread, node, gptl_rules) : TT_NOT_GUESSED;
}

int tt_stop_if_checksum(const char *name, int handle)
{
    tt_thread *thread = tt_this_thread;
    tt_node *node = thread->tree.current;
    bool is_guessed = TT_LIKELY(tt_checksum_of(node->name_hash) == handle) && tt_is_surely_named(node, name);
    return is_guessed ? tt_stop_innermost(thread, node) : TT_NOT_GUESSED;
}

TT_INLINE bool is_named_in_upper_case(const tt_node *node, const char *name, size_t length)
{
    return TT_LIKELY(node->spelling & TT_SPELLED_UPPER_CASE) && tt_is_surely_named_padded(node, name, length);
}

int tt_start_if_upper_case(const char *name, size_t length, tt_rules rules)
{
    tt_thread *thread = tt_this_thread;
    tt_node *node = *thread->tree.guess;
    return is_named_in_upper_case(node, name, length) && !may_be_refused(thread, rules)
               ? tt_start_guess(thread, node, rules)
               : TT_NOT_GUESSED;
}

int tt_stop_if_upper_case(const char *name, size_t length)
{
    tt_thread *thread = tt_this_thread;
    tt_node *node = thread->tree.current;
    return is_named_in_upper_case(node, name, length) ? tt_stop_innermost(thread, node) : TT_NOT_GUESSED;
}

int tt_add(const char *name, double seconds, int calls, tt_front_end front_end)
{
    if (!__builtin_isgreaterequal(seconds, 0) || seconds > 1e9) {
        return TICKTREE_ERROR_ARGUMENT;
    }
    tt_name checked;
    int status = TICKTREE_OK;
    tt_thread *thread = tt_admit(name, SIZE_MAX, &checked, &status);
    if (!thread || (TT_PEEK(tt_detours.reasons) & TT_DETOUR_DISABLED)) {
        return status;
    }
    tt_thread_follow(thread, checked);
    if (tt_may_leave_out() && tt_is_left_out(thread, checked, TT_RESTART_FOLDS)) {
        return TICKTREE_OK;
    }
    return tt_hand_over(&thread->tree, checked, tt_seconds_to_ticks(seconds), calls, front_end);
}

int ticktree_add(const char *name, double seconds)
{
    return tt_add(name, seconds, 1, TT_FRONT_END_NATIVE);
}
