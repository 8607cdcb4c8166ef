#include "profile/ranking.h"

#include "base/hash.h"

#include <stdlib.h>

void tt_ranking_note(tt_arena *arena, tt_ranking *ranking, tt_ranked item, int64_t time)
{
    item.identity = tt_hash_pair(item.path, (uint64_t)item.line);
    for (int i = 0; i < TT_RANKED_TEXTS; i++) {
        item.texts[i] = item.texts[i] ? item.texts[i] : "";
        item.identity = tt_hash_pair(item.identity, tt_hash_text(item.texts[i]));
    }
    item.time = tt_spread_of(time, 0);
    *TT_PUSH(arena, ranking) = item;
}

static int by_identity(const void *a, const void *b)
{
    return TT_COMPARE(((const tt_ranked *)a)->identity, ((const tt_ranked *)b)->identity);
}

static int by_falling_power(const void *a, const void *b)
{
    int order = TT_COMPARE(((const tt_ranked *)b)->power, ((const tt_ranked *)a)->power);
    return order ? order : by_identity(a, b);
}

static int by_falling_time(const void *a, const void *b)
{
    int order = TT_COMPARE(((const tt_ranked *)b)->time.sum, ((const tt_ranked *)a)->time.sum);
    return order ? order : by_identity(a, b);
}

static void sort(tt_ranking *ranking, int (*order)(const void *, const void *))
{
    if (ranking->count > 0) {
        qsort(ranking->items, (size_t)ranking->count, sizeof(tt_ranked), order);
    }
}

static void add_entry(tt_ranked *into, const tt_ranked *from)
{
    tt_spread_combine(&into->time, &from->time);
    for (int i = 0; i < TT_RANKED_AMOUNTS; i++) {
        into->amounts[i] = tt_sum(into->amounts[i], from->amounts[i]);
    }
}

static void unite_repeats(tt_ranking *ranking)
{
    sort(ranking, by_identity);
    int64_t kept = 0;
    TT_EACH (const tt_ranked, entry, *ranking) {
        if (kept > 0 && ranking->items[kept - 1].identity == entry->identity) {
            add_entry(&ranking->items[kept - 1], entry);
        } else {
            ranking->items[kept++] = *entry;
        }
    }
    ranking->count = kept;
}

void tt_ranking_close(tt_ranking *ranking, int64_t rank)
{
    unite_repeats(ranking);
    TT_EACH (tt_ranked, entry, *ranking) {
        int64_t time = tt_clamp128(entry->time.sum);
        entry->time = tt_spread_of(time, rank);
        entry->power = 63 - __builtin_clzll((uint64_t)time | 1);
    }
    sort(ranking, by_falling_power);
    ranking->count = tt_min(ranking->count, TT_MOST_RANKED);
}

static void insert(tt_arena *arena, tt_ranking *ranking, int64_t at, const tt_ranked *entry)
{
    int64_t count = tt_min(ranking->count + 1, TT_MOST_RANKED);
    TT_RESERVE(arena, ranking, count);
    memmove(&ranking->items[at + 1], &ranking->items[at], (size_t)(count - 1 - at) * sizeof *entry);
    ranking->count = count;
    ranking->items[at] = *entry;
    for (int i = 0; i < TT_RANKED_TEXTS; i++) {
        ranking->items[at].texts[i] = tt_copy_text(arena, entry->texts[i]);
    }
}

void tt_ranking_combine(tt_arena *arena, tt_ranking *into, const tt_ranking *from)
{
    int64_t at = 0;
    TT_EACH (const tt_ranked, theirs, *from) {
        while (at < into->count && by_falling_power(&into->items[at], theirs) < 0) {
            at++;
        }
        if (at < into->count && by_falling_power(&into->items[at], theirs) == 0) {
            add_entry(&into->items[at], theirs);
        } else if (at < TT_MOST_RANKED) {
            insert(arena, into, at, theirs);
        }
    }
}

tt_ranking tt_ranking_totals(tt_arena *arena, const tt_ranking *ranking)
{
    tt_ranking totals = {0};
    TT_EACH (const tt_ranked, entry, *ranking) {
        *TT_PUSH(arena, &totals) = *entry;
    }
    unite_repeats(&totals);
    sort(&totals, by_falling_time);
    return totals;
}
