/* The items that take the most time, out of any number: functions, lines or files.
 *
 * Keeping the largest sums would depend on the order of merging. So a rank's time in an item is filed under
 * its power of two, and the entries with the highest powers are kept. A kept entry then has all its ranks,
 * and what is dropped is small on every rank. */
#ifndef TT_PROFILE_RANKING_H
#define TT_PROFILE_RANKING_H

#include "profile/spread.h"

enum {
    TT_MOST_RANKED = 4096,
    TT_RANKED_TEXTS = 4,
    TT_RANKED_AMOUNTS = 4
};

/* `path`, `line` and `texts` say what it is. What they and the amounts mean is up to each ranking. */
typedef struct tt_ranked {
    uint64_t path; /* its hash, or 0 */
    int64_t line;
    const char *texts[TT_RANKED_TEXTS];
    int64_t amounts[TT_RANKED_AMOUNTS]; /* summed over the ranks */
    tt_spread time;
    uint64_t identity;
    int64_t power;
} tt_ranked;
typedef TT_LIST(tt_ranked) tt_ranking;

/* For one rank: note its items, which may repeat and whose texts may be null, then close the list. The texts
 * are shared. */
void tt_ranking_note(tt_arena *arena, tt_ranking *ranking, tt_ranked item, int64_t time);
void tt_ranking_close(tt_ranking *ranking, int64_t rank);

void tt_ranking_combine(tt_arena *arena, tt_ranking *into, const tt_ranking *from);

/* One entry for each item, the most time first. */
tt_ranking tt_ranking_totals(tt_arena *arena, const tt_ranking *ranking);

#endif
