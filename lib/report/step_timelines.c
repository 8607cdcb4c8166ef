/* The page's timelines: for each of the slowest steps and a typical one, the longer calls of some ranks. */
#include "analysis/regions.h"
#include "profile/spread.h"
#include "report/timeline.h"

#include <inttypes.h>

enum {
    SPREAD_RANKS = 56, /* and the slowest rank of each step */
    MOST_CALLS = 300   /* of a rank in a step */
};

typedef struct {
    int64_t rank;
    int64_t start; /* in the common time */
    int64_t end;
    int64_t left_out;
    tt_slices calls; /* with the summary's regions */
} lane;

typedef struct {
    int64_t number;
    TT_LIST(lane) lanes;
} shown_step;

typedef struct {
    tt_arena *arena;
    const tt_summary *summary;
    const tt_traces *traces;
    tt_region_index regions;
    TT_LIST(shown_step) steps;
    int64_t typical; /* its number; 0 until a rank has told */
} collector;

static bool is_shown(const tt_summary *summary, int64_t rank)
{
    TT_EACH (const tt_slow_step, slow, summary->steps->slowest) {
        if (slow->rank == rank) {
            return true;
        }
    }
    return rank % ((summary->run.ranks + SPREAD_RANKS - 1) / SPREAD_RANKS) == 0;
}

/* A call is never longer than its parent, so those above a length still nest. */
static int64_t shortest_shown(tt_arena *scratch, const tt_slices *calls)
{
    int64_t *lengths = TT_NEW(scratch, int64_t, calls->count);
    for (int64_t i = 0; i < calls->count; i++) {
        lengths[i] = calls->items[i].end - calls->items[i].start;
    }
    tt_quantile(lengths, calls->count, 0); /* sorts them */
    return calls->count > MOST_CALLS ? lengths[calls->count - MOST_CALLS - 1] + 1 : 0;
}

static void add_lane(collector *in, tt_arena *scratch, shown_step *shown, lane added, const tt_slices *all,
                     const int64_t *places)
{
    tt_slices inside = {0};
    TT_EACH (const tt_slice, slice, *all) {
        if (slice->end > added.start && slice->start < added.end && places[slice->region] != TT_NONE) {
            *TT_PUSH(scratch, &inside) = (tt_slice){places[slice->region], tt_max(slice->start, added.start),
                                                    tt_min(slice->end, added.end), false};
        }
    }
    int64_t shortest = shortest_shown(scratch, &inside);
    TT_EACH (const tt_slice, slice, inside) {
        if (slice->end - slice->start >= shortest) {
            *TT_PUSH(in->arena, &added.calls) = *slice;
        }
    }
    added.left_out = tt_sum(added.left_out, inside.count - added.calls.count);
    *TT_PUSH(in->arena, &shown->lanes) = added;
}

static void choose_typical_step(collector *in, const tt_trace *trace)
{
    in->typical = tt_typical_step(in->summary, trace);
    TT_EACH (const shown_step, shown, in->steps) {
        if (shown->number == in->typical) {
            return;
        }
    }
    *TT_PUSH(in->arena, &in->steps) = (shown_step){.number = in->typical};
}

static bool add_rank(tt_arena *scratch, const tt_profile *profile, void *context)
{
    collector *in = context;
    const tt_clocks *clocks = &in->traces->clocks;
    if (!profile->trace || profile->rank >= clocks->ranks.count || !is_shown(in->summary, profile->rank)) {
        return true;
    }
    if (!in->typical) {
        choose_typical_step(in, profile->trace);
    }
    const int64_t *places = tt_place_regions(scratch, &in->regions, profile);
    tt_slices slices = {0};
    TT_EACH (const tt_thread_profile, thread, profile->threads) {
        slices = thread->number == profile->trace->step_thread
                     ? tt_slices_of(scratch, in->traces, profile, thread)
                     : slices;
    }
    TT_EACH (shown_step, shown, in->steps) {
        TT_EACH (const tt_traced_step, step, profile->trace->steps) {
            if (step->number == shown->number) {
                lane added = {profile->rank,
                              tt_common_time(clocks, profile->rank, step->start),
                              tt_common_time(clocks, profile->rank, tt_sum(step->start, step->duration)),
                              step->left_out,
                              {0}};
                add_lane(in, scratch, shown, added, &slices, places);
            }
        }
    }
    return true;
}

static void write_lane(tt_out *out, const lane *rank, int64_t origin)
{
    tt_out_printf(out,
                  "{\"rank\":%" PRId64 ",\"start\":%" PRId64 ",\"duration\":%" PRId64 ",\"left_out\":%" PRId64
                  ",\"calls\":[",
                  rank->rank, rank->start - origin, rank->end - rank->start, rank->left_out);
    TT_EACH (const tt_slice, call, rank->calls) {
        tt_out_printf(out, "%s[%" PRId64 ",%" PRId64 ",%" PRId64 "]", call == rank->calls.items ? "" : ",",
                      call->region, call->start - origin, call->end - call->start);
    }
    tt_out_text(out, "]}");
}

static void write_step(tt_out *out, const shown_step *shown, bool is_typical)
{
    int64_t start = INT64_MAX;
    int64_t end = 0;
    TT_EACH (const lane, rank, shown->lanes) {
        start = tt_min(start, rank->start);
        end = tt_max(end, rank->end);
    }
    tt_out_printf(out, "{\"step\":%" PRId64 ",\"why\":\"%s\",\"duration\":%" PRId64 ",\"ranks\":[",
                  shown->number, is_typical ? "typical" : "slow", end - start);
    TT_EACH (const lane, rank, shown->lanes) {
        tt_out_text(out, rank == shown->lanes.items ? "" : ",");
        write_lane(out, rank, start);
    }
    tt_out_text(out, "]}");
}

void tt_write_step_timelines(tt_out *out, const tt_summary *summary, const tt_traces *traces)
{
    collector in = {out->arena, summary, traces, tt_index_regions(out->arena, summary), {0}, 0};
    if (summary->steps) {
        TT_EACH (const tt_slow_step, slow, summary->steps->slowest) {
            *TT_PUSH(out->arena, &in.steps) = (shown_step){.number = slow->step};
        }
        traces->ranks->each(out->arena, traces->ranks, add_rank, &in);
    }
    tt_out_text(out, "{\"steps\":[");
    const char *separator = "";
    TT_EACH (const shown_step, shown, in.steps) {
        if (shown->lanes.count > 0) {
            tt_out_text(out, separator);
            write_step(out, shown, shown->number == in.typical);
            separator = ",";
        }
    }
    tt_out_text(out, "]}");
}
