#include "record/shadows.h"

enum {
    FIRST_SHADOWS = 64,
    MAX_SHADOWS = 1 << 20,
    SLOTS_PER_SHADOW = 2
};

/* Open addressing needs no tombstones here, since entries leave in the reverse order of their coming. */
static int32_t *slot_of(const tt_tree *tree, uint64_t name_hash)
{
    uint64_t mask = (uint64_t)(SLOTS_PER_SHADOW * tree->shadow_capacity - 1);
    for (uint64_t slot = name_hash;; slot++) {
        int32_t *at = &tree->first_shadows[slot & mask];
        if (*at == 0 || tree->shadows[*at - 1].name_hash == name_hash) {
            return at;
        }
    }
}

static void index_shadow(tt_tree *tree, int64_t index)
{
    int32_t *slot = slot_of(tree, tree->shadows[index].name_hash);
    *slot = *slot ? *slot : (int32_t)index + 1;
}

bool tt_has_shadow(const tt_tree *tree, uint64_t name_hash)
{
    return tree->shadow_count > 0 && *slot_of(tree, name_hash) != 0;
}

static bool make_room(tt_tree *tree)
{
    if (tree->shadow_count < tree->shadow_capacity) {
        return true;
    }
    size_t capacity = (size_t)tt_max(2 * tree->shadow_capacity, FIRST_SHADOWS);
    size_t size = capacity * (sizeof(tt_shadow) + SLOTS_PER_SHADOW * sizeof(int32_t));
    tt_shadow *shadows =
        capacity <= MAX_SHADOWS ? tt_try_alloc(&tree->arena, size, _Alignof(tt_shadow)) : NULL;
    if (!shadows) {
        return false;
    }
    const tt_shadow *old = tree->shadows;
    tree->shadows = shadows;
    tree->first_shadows = (int32_t *)(shadows + capacity);
    tree->shadow_capacity = (int64_t)capacity;
    for (int64_t i = 0; i < tree->shadow_count; i++) {
        shadows[i] = old[i];
        index_shadow(tree, i);
    }
    return true;
}

void tt_shadow_push(tt_tree *tree, uint64_t name_hash, tt_node *folded)
{
    tt_node *host = tree->current;
    tt_shadow *top = tt_top_shadow(tree);
    bool has_same_host = top && top->host == host;
    if (has_same_host && top->name_hash == name_hash && top->folded == folded) {
        top->repeats++;
        return;
    }
    tt_node *running = has_same_host ? top->running : host;
    if (!make_room(tree)) {
        tree->lost_starts++;
        return;
    }
    tree->shadows[tree->shadow_count] = (tt_shadow){host, folded, folded ? folded : running, name_hash, 1};
    index_shadow(tree, tree->shadow_count++);
    TT_SET(host->phase, TT_PEEK(host->phase) | TT_HOSTS_SHADOWS);
}

void tt_shadow_pop(tt_tree *tree)
{
    const tt_shadow *top = tt_top_shadow(tree);
    int32_t *slot = slot_of(tree, top->name_hash);
    *slot = *slot == tree->shadow_count ? 0 : *slot;
    if (--tree->shadow_count == 0 || top[-1].host != top->host) {
        TT_SET(top->host->phase, TT_PEEK(top->host->phase) & ~(uint64_t)TT_HOSTS_SHADOWS);
    }
}

tt_loan tt_lasting_loan(const tt_tree *tree, int64_t now)
{
    tt_loan loan = {.borrower = TT_GET(tree->borrower), .lender = TT_GET(tree->lender)};
    if (loan.borrower) {
        int64_t reset_at = TT_GET(loan.lender->started);
        loan.ticks = tt_max(now - tt_max(TT_GET(tree->lent_since), reset_at), 0);
    }
    return loan;
}

void tt_loan_end(tt_tree *tree, int64_t now)
{
    if (TT_PEEK(tree->borrower)) {
        tt_loan loan = tt_lasting_loan(tree, now);
        TT_SET(tree->borrower, NULL);
        TT_ADD(TT_PEEK(loan.lender->extra)->borrowed, -loan.ticks);
        TT_ADD(TT_PEEK(loan.borrower->extra)->borrowed, loan.ticks);
    }
}

void tt_loan_begin(tt_tree *tree, int64_t now)
{
    const tt_shadow *top = tt_top_shadow(tree);
    if (!top || top->host != tree->current || top->running == top->host ||
        !tt_node_extra(&tree->arena, top->host)) {
        return;
    }
    TT_SET(tree->lender, top->host);
    TT_SET(tree->lent_since, now);
    TT_SET(tree->borrower, top->running);
    /* A child's start must end the loan, so none may be guessed. */
    tree->no_guess = &tt_no_node;
    tree->guess = &tree->no_guess;
}
