/* An excluded name is left out wherever it starts, so its starts and stops need no matching, and may overlap
 * anything. A start that is too deep leaves a shadow, since the same name may be open higher up. */
#include "calls/left_out.h"

#include "base/text.h"
#include "record/detours.h"
#include "record/shadows.h"
#include "record/steps.h"
#include "symbols/source_names.h"

#include <ticktree/ticktree.h>

#include <fnmatch.h>

/* A verdict is a name's hash, with these in its lowest bits. */
enum {
    IS_JUDGED = 1,
    IS_EXCLUDED = 2,
    ENDS_STEP = 4,
    VERDICT_BITS = 3,
    VERDICT_SLOTS = 1 << 15,
    MOST_VERDICTS = VERDICT_SLOTS / 4 * 3
};

static const char blanks[] = " \t\r\n";

typedef struct {
    const char *items[3];
} spellings;

/* "ocean::step(int)" is also known as "ocean::step" and as "step", and "SOLVE [MAIN]" as "SOLVE". */
static spellings spellings_of(tt_arena *arena, const char *name)
{
    char *qualified = tt_copy_text(arena, name);
    size_t length = strlen(qualified);
    bool has_tag = length > 0 && qualified[length - 1] == ']';
    length = has_tag ? strcspn(qualified, "[") : tt_length_before_parameters(qualified);
    qualified[tt_trimmed_length(qualified, length)] = '\0';
    const char *bare = qualified;
    for (const char *joint; (joint = strstr(bare, "::"));) {
        bare = joint + 2;
    }
    return (spellings){{name, qualified, bare}};
}

static bool matches(const char *pattern, const spellings *name)
{
    for (int i = 0; *pattern && i < TT_COUNT_OF(name->items); i++) {
        if (fnmatch(pattern, name->items[i], FNM_CASEFOLD) == 0) {
            return true;
        }
    }
    return false;
}

static char *without_outer_blanks(char *text)
{
    text += strspn(text, blanks);
    for (size_t length = strlen(text); length > 0 && strchr(blanks, text[length - 1]); length--) {
        text[length - 1] = '\0';
    }
    return text;
}

/* Blanks separate patterns, but names have them too. So what stands between commas is also tried whole. */
bool tt_is_excluded(tt_arena *arena, const char *name)
{
    spellings spelled = spellings_of(arena, name);
    for (char *items = tt_copy_text(arena, tt_option_text(TT_OPTION_EXCLUDE)); items;) {
        char *words = without_outer_blanks(strsep(&items, ",;\n"));
        if (matches(words, &spelled)) {
            return true;
        }
        while (words) {
            if (matches(strsep(&words, blanks), &spelled)) {
                return true;
            }
        }
    }
    return false;
}

typedef struct {
    tt_name name;
    uint64_t verdict;
} trial;

static void judge(tt_arena *scratch, void *context)
{
    trial *held = context;
    char *name =
        memcpy(TT_NEW(scratch, char, (int64_t)held->name.length + 1), held->name.bytes, held->name.length);
    held->verdict = held->name.hash >> VERDICT_BITS << VERDICT_BITS | IS_JUDGED |
                    (tt_is_excluded(scratch, name) ? IS_EXCLUDED : 0U) |
                    (tt_name_ends_step(name) ? ENDS_STEP : 0U);
}

TT_INLINE uint64_t *slot_of(const tt_thread *thread, uint64_t name_hash)
{
    uint64_t key = name_hash >> VERDICT_BITS;
    for (uint64_t slot = key;; slot++) {
        uint64_t *at = &thread->verdicts[slot % VERDICT_SLOTS];
        if (TT_LIKELY(*at >> VERDICT_BITS == key) || !*at) {
            return at;
        }
    }
}

/* A program may make up names without end, so a full table starts afresh. */
static TT_NOINLINE uint64_t add_verdict(tt_thread *thread, tt_name name)
{
    trial held = {name, 0};
    if (name.length == 0 || !tt_run_in_scratch(judge, &held)) {
        return 0;
    }
    if (!thread->verdicts || thread->verdict_count == MOST_VERDICTS) {
        tt_pages_unmap(thread->verdicts, VERDICT_SLOTS * sizeof(uint64_t));
        thread->verdicts = tt_pages_map(VERDICT_SLOTS * sizeof(uint64_t));
        thread->verdict_count = 0;
    }
    if (thread->verdicts) {
        *slot_of(thread, name.hash) = held.verdict;
        thread->verdict_count++;
    }
    return held.verdict;
}

TT_INLINE uint64_t verdict_on(tt_thread *thread, tt_name name)
{
    uint64_t known = TT_LIKELY(thread->verdicts) ? *slot_of(thread, name.hash) : 0;
    return TT_LIKELY(known) ? known : add_verdict(thread, name);
}

/* The wrappers' rows do not count, so that the same regions stay with and without them. Nor does a recursive
 * call that folds, which gets no deeper. */
static bool is_too_deep(const tt_tree *tree, tt_name name, tt_restart restart)
{
    int64_t room = tt_option_number(TT_OPTION_DEPTH);
    if (room == 0 || tree->current->depth < room) {
        return false;
    }
    for (const tt_node *node = tree->current; node->parent && room > 0; node = node->parent) {
        room -= TT_PEEK(node->kind) == TT_KIND_USER;
    }
    return room == 0 && (restart == TT_RESTART_NESTS || !tt_stack_find_open(tree, name));
}

bool tt_is_left_out(tt_thread *thread, tt_name name, tt_restart restart)
{
    return (verdict_on(thread, name) & IS_EXCLUDED) || is_too_deep(&thread->tree, name, restart);
}

bool tt_start_left_out(tt_thread *thread, tt_name name, tt_restart restart)
{
    tt_tree *tree = &thread->tree;
    uint64_t verdict = verdict_on(thread, name);
    if (!(verdict & IS_EXCLUDED)) {
        if (!is_too_deep(tree, name, restart)) {
            return false;
        }
        if (restart != TT_RESTART_IS_REFUSED || !tt_has_shadow(tree, name.hash)) {
            tt_stack_skip(tree, name);
        }
    }
    if (verdict & ENDS_STEP) {
        thread->left_out_steps = restart == TT_RESTART_IS_REFUSED ? 1 : thread->left_out_steps + 1;
    }
    return true;
}

bool tt_stop_left_out(tt_thread *thread, tt_name name)
{
    const tt_tree *tree = &thread->tree;
    uint64_t verdict = verdict_on(thread, name);
    if ((verdict & ENDS_STEP) && thread->left_out_steps > 0) {
        thread->left_out_steps--;
        if (thread->left_out_steps == 0 && !tt_is_within_step_region(tree->current)) {
            tt_end_step(thread, TT_STEP_BY_REGION);
        }
    }
    /* A pattern may match a wrapped MPI call, or a start that was made while recording was disabled. */
    return (verdict & IS_EXCLUDED) && !tt_has_shadow(tree, name.hash) && !tt_stack_find_open(tree, name);
}

/* 0 for a name that is new or bad, and while anything but probes is afoot. */
TT_INLINE uint64_t known_verdict(const tt_thread *thread, const char *bytes, size_t length, tt_name *name)
{
    if (!bytes || length > TICKTREE_MAX_NAME || (TT_PEEK(tt_detours.reasons) & ~(unsigned)TT_DETOUR_PROBES)) {
        return 0;
    }
    *name = tt_name_of(bytes, length);
    return *slot_of(thread, name->hash) & (IS_JUDGED | IS_EXCLUDED | ENDS_STEP);
}

bool tt_start_left_out_again(tt_thread *thread, const char *bytes, size_t length, tt_restart restart)
{
    tt_name name = {0};
    uint64_t verdict = known_verdict(thread, bytes, length, &name);
    if (verdict != IS_JUDGED) {
        return verdict == (IS_JUDGED | IS_EXCLUDED);
    }
    const tt_tree *tree = &thread->tree;
    bool may_need_memory = tree->shadow_count == tree->shadow_capacity;
    bool may_follow = tree->current == tree->base && tree->shadow_count == 0 &&
                      thread->follows == &tt_serial.node && TT_PEEK(tt_serial.node) != thread->anchor;
    return !may_follow && !may_need_memory && tt_start_left_out(thread, name, restart);
}

bool tt_stop_left_out_again(tt_thread *thread, const char *bytes, size_t length)
{
    tt_name name = {0};
    tt_tree *tree = &thread->tree;
    uint64_t verdict = known_verdict(thread, bytes, length, &name);
    if (verdict == (IS_JUDGED | IS_EXCLUDED)) {
        return !tt_tree_hashed(tree, name.hash) && !tt_has_shadow(tree, name.hash);
    }
    const tt_shadow *top = tt_top_shadow(tree);
    if (verdict != IS_JUDGED || !top || top->name_hash != name.hash || top->host != tree->current ||
        top->folded || top->repeats > 1) {
        return false;
    }
    tt_shadow_pop(tree);
    return true;
}
