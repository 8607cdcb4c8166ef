#include "analysis/clocks.h"

#include "profile/spread.h"

#include <math.h>
#include <stdlib.h>

enum {
    SHORTEST_BASE_OF_DRIFT_NS = 1000000000, /* over less, it is noise */
    ROUNDS_OF_FIT = 3
};

/* Linux reckons with clocks that are off by 500 parts in a million. A short base is trusted with less. */
static const double most_drift = 1e-3;
static const double most_drift_per_shortest_base = 1e-4;

void tt_clocks_add(tt_arena *arena, tt_clocks *clocks, const tt_profile *profile)
{
    if (!profile->trace) {
        return;
    }
    while (clocks->ranks.count <= profile->rank) {
        *TT_PUSH(arena, &clocks->ranks) = (tt_rank_clock){0};
    }
    clocks->origin = clocks->traced_ranks++ == 0 ? profile->trace->origin : clocks->origin;
    clocks->ranks.items[profile->rank] =
        (tt_rank_clock){.has_trace = true, .offset = profile->trace->origin - clocks->origin};
    TT_EACH (const tt_thread_profile, thread, profile->threads) {
        const tt_calls *calls = thread->calls;
        for (int64_t i = 0; calls && i < calls->meetings.count; i++) {
            int64_t start = calls->starts.items[calls->meetings.items[i]];
            *TT_PUSH(arena, &clocks->meetings) =
                (tt_meeting_seen){calls->keys.items[i], profile->rank, start,
                                  tt_sum(start, calls->durations.items[calls->meetings.items[i]])};
        }
    }
}

int64_t tt_common_time(const tt_clocks *clocks, int64_t rank, int64_t time)
{
    const tt_rank_clock *clock = &clocks->ranks.items[rank];
    int64_t passed = 0;
    for (int64_t end = clock->jumps.count; passed < end;) {
        int64_t middle = passed + (end - passed) / 2;
        if (clock->jumps.items[middle].from <= time) {
            passed = middle + 1;
        } else {
            end = middle;
        }
    }
    int64_t jumped = passed > 0 ? clock->jumps.items[passed - 1].by : 0;
    int64_t drifted = tt_round(clock->drift * ((double)time - (double)clock->pivot));
    return tt_sum(tt_sum(time, clock->offset), tt_sum(drifted, jumped));
}

/* The ranks in one call. */
typedef struct {
    const tt_meeting_seen *first;
    const tt_meeting_seen *end;
    int64_t time; /* by which they are put in order */
} meeting;
typedef TT_LIST(meeting) meeting_list;

static int by_key_and_rank(const void *left, const void *right)
{
    const tt_meeting_seen *a = left;
    const tt_meeting_seen *b = right;
    return a->key != b->key ? TT_COMPARE(a->key, b->key) : TT_COMPARE(a->rank, b->rank);
}

static meeting_list list_meetings(tt_arena *arena, tt_clocks *clocks)
{
    meeting_list meetings = {0};
    if (clocks->meetings.count == 0) {
        return meetings;
    }
    qsort(clocks->meetings.items, (size_t)clocks->meetings.count, sizeof(tt_meeting_seen), by_key_and_rank);
    const tt_meeting_seen *all_end = clocks->meetings.items + clocks->meetings.count;
    for (const tt_meeting_seen *first = clocks->meetings.items, *end = first; first < all_end; first = end) {
        while (end < all_end && end->key == first->key) {
            end++;
        }
        if (end - first > 1) {
            *TT_PUSH(arena, &meetings) = (meeting){first, end, 0};
        }
    }
    return meetings;
}

/* A rank's own time, and how far the common one is ahead of it then. */
typedef struct {
    int64_t time;
    int64_t offset;
} sighting;
typedef TT_LIST(sighting) sightings;

static int by_time(const void *a, const void *b)
{
    return TT_COMPARE(((const sighting *)a)->time, ((const sighting *)b)->time);
}

/* Of the offsets less that drift since `pivot`. */
static int64_t median_of(tt_arena *arena, const sighting *first, int64_t count, double drift, int64_t pivot)
{
    int64_t *offsets = TT_NEW(arena, int64_t, count);
    for (int64_t i = 0; i < count; i++) {
        offsets[i] = tt_sum(first[i].offset, tt_round(drift * (double)(pivot - first[i].time)));
    }
    return tt_quantile(offsets, count, 50);
}

/* From the first third to the last. Drift itself blurs their medians, so each round takes out what is known.
 */
static double drift_of(tt_arena *arena, sightings seen)
{
    int64_t third = (seen.count + 2) / 3;
    const sighting *late = seen.items + seen.count - third;
    int64_t pivot = seen.items[third / 2].time;
    int64_t late_pivot = late[third / 2].time;
    double base = (double)(late_pivot - pivot);
    double drift = 0;
    for (int round = 0; round < ROUNDS_OF_FIT && base > SHORTEST_BASE_OF_DRIFT_NS; round++) {
        double rise = (double)median_of(arena, late, third, drift, pivot) -
                      (double)median_of(arena, seen.items, third, drift, pivot);
        drift += rise / base;
    }
    double limit = fmin(most_drift, most_drift_per_shortest_base * base / SHORTEST_BASE_OF_DRIFT_NS);
    return fabs(drift) < limit ? drift : 0;
}

/* Medians, since a rank may lose its core on its way out of a call. */
static void fit(tt_arena *arena, tt_rank_clock *clock, sightings seen)
{
    qsort(seen.items, (size_t)seen.count, sizeof(sighting), by_time);
    double drift = drift_of(arena, seen);
    int64_t pivot = seen.items[seen.count / 2].time;
    int64_t offset = median_of(arena, seen.items, seen.count, drift, pivot);
    *clock = (tt_rank_clock){true, true, offset, pivot, drift, {0}};
}

static const tt_meeting_seen *aligned_member(const tt_clocks *clocks, const meeting *call)
{
    const tt_meeting_seen *member = call->first;
    while (member < call->end && !clocks->ranks.items[member->rank].is_aligned) {
        member++;
    }
    return member < call->end ? member : NULL;
}

/* Fits the ranks that have met one which is aligned already. Returns whether there were any. */
static bool fit_neighbours(tt_arena *arena, tt_clocks *clocks, const meeting_list *meetings)
{
    tt_arena scratch = tt_arena_scratch(arena);
    sightings *by_rank = TT_NEW(&scratch, sightings, clocks->ranks.count);
    TT_EACH (const meeting, call, *meetings) {
        const tt_meeting_seen *guide = aligned_member(clocks, call);
        for (const tt_meeting_seen *member = call->first; guide && member < call->end; member++) {
            if (!clocks->ranks.items[member->rank].is_aligned) {
                *TT_PUSH(&scratch, &by_rank[member->rank]) = (sighting){
                    member->end, tt_sum(tt_common_time(clocks, guide->rank, guide->end), -member->end)};
            }
        }
    }
    bool has_fitted = false;
    for (int64_t rank = 0; rank < clocks->ranks.count; rank++) {
        if (by_rank[rank].count > 0) {
            fit(&scratch, &clocks->ranks.items[rank], by_rank[rank]);
            has_fitted = true;
        }
    }
    tt_arena_free(&scratch);
    return has_fitted;
}

static int64_t last_arrival(const tt_clocks *clocks, const meeting *call)
{
    int64_t last = -INT64_MAX;
    for (const tt_meeting_seen *member = call->first; member < call->end; member++) {
        last = tt_max(last, tt_common_time(clocks, member->rank, member->start));
    }
    return last;
}

static int by_rising_time(const void *left, const void *right)
{
    const meeting *a = left;
    const meeting *b = right;
    return a->time != b->time ? TT_COMPARE(a->time, b->time) : TT_COMPARE(a->first->key, b->first->key);
}

/* A jump moves all of the rank's later times, those of later jumps too. */
static void put_forward(tt_arena *arena, tt_rank_clock *clock, int64_t from, int64_t by)
{
    tt_clock_jump *at = TT_PUSH(arena, &clock->jumps);
    for (; at > clock->jumps.items && at[-1].from > from; at--) {
        *at = (tt_clock_jump){at[-1].from, tt_sum(at[-1].by, by)};
    }
    *at = (tt_clock_jump){from, tt_sum(at > clock->jumps.items ? at[-1].by : 0, by)};
}

/* Returns whether any clock had to be put forward. */
static bool keep_order(tt_arena *arena, tt_clocks *clocks, const meeting_list *meetings)
{
    bool has_moved = false;
    TT_EACH (const meeting, call, *meetings) {
        int64_t arrival = last_arrival(clocks, call);
        for (const tt_meeting_seen *member = call->first; member < call->end; member++) {
            int64_t early_by = tt_sum(arrival, -tt_common_time(clocks, member->rank, member->end));
            if (early_by > 0 && member->end > member->start) {
                put_forward(arena, &clocks->ranks.items[member->rank], member->end, early_by);
                has_moved = true;
            }
        }
    }
    return has_moved;
}

static void start_at_zero(tt_clocks *clocks)
{
    int64_t earliest = INT64_MAX;
    for (int64_t rank = 0; rank < clocks->ranks.count; rank++) {
        earliest = clocks->ranks.items[rank].has_trace ? tt_min(earliest, tt_common_time(clocks, rank, 0))
                                                       : earliest;
    }
    TT_EACH (tt_rank_clock, clock, clocks->ranks) {
        clock->offset = tt_sum(clock->offset, -earliest);
    }
}

void tt_clocks_align(tt_arena *arena, tt_clocks *clocks)
{
    /* The calls are in their true order but for the fit's error, so a pass or two settle it. */
    enum {
        MOST_PASSES = 8
    };
    meeting_list meetings = list_meetings(arena, clocks);
    TT_EACH (const meeting, call, meetings) {
        if (!aligned_member(clocks, call)) {
            clocks->ranks.items[call->first->rank].is_aligned = true; /* the guide of all that it meets */
            while (fit_neighbours(arena, clocks, &meetings)) {
            }
        }
    }
    TT_EACH (meeting, call, meetings) {
        call->time = last_arrival(clocks, call);
    }
    if (meetings.count > 0) {
        qsort(meetings.items, (size_t)meetings.count, sizeof(meeting), by_rising_time);
    }
    for (int pass = 0; pass < MOST_PASSES && keep_order(arena, clocks, &meetings); pass++) {
    }
    start_at_zero(clocks);
}
