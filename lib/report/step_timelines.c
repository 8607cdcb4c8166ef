/* The page's timelines: the longer calls of some ranks, in the slowest steps, in one step of each periodic
 * work, and in a typical one. */
#include "analysis/analysis.h"
#include "analysis/regions.h"
#include "profile/spread.h"
#include "report/timeline.h"

#include <inttypes.h>

enum {
    SPREAD_RANKS = 56, /* and the slowest rank of the run, and of each step */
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
    const char *why;
    TT_LIST(lane) lanes;
} shown_step;

typedef struct {
    tt_arena *arena;
    const tt_summary *summary;
    const tt_traces *traces;
    tt_region_index regions;
    TT_LIST(shown_step) steps;
    int64_t ranks_seen; /* that have a trace */
} collector;

static bool is_shown(const collector *in, int64_t rank)
{
    TT_EACH (const tt_slow_step, slow, in->summary->steps->slowest) {
        if (slow->rank == rank) {
            return true;
        }
    }
    int64_t stride = (in->traces->clocks.traced_ranks + SPREAD_RANKS - 1) / SPREAD_RANKS;
    return in->ranks_seen % stride == 0 || rank == in->summary->run.slowest_rank;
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

static void show_step(collector *in, int64_t number, const char *why)
{
    TT_EACH (shown_step, shown, in->steps) {
        if (shown->number == number) {
            shown->why = why;
            return;
        }
    }
    *TT_PUSH(in->arena, &in->steps) = (shown_step){.number = number, .why = why};
}

static bool is_slow(const tt_summary *summary, int64_t step)
{
    TT_EACH (const tt_slow_step, slow, summary->steps->slowest) {
        if (slow->step == step) {
            return true;
        }
    }
    return false;
}

/* The summary's slowest steps leave these out. The longest is the likeliest to be kept by all ranks. */
static void show_periodic_step(collector *in, const tt_periodic_work *work, const tt_trace *trace)
{
    const tt_traced_step *longest = NULL;
    TT_EACH (const tt_traced_step, step, trace->steps) {
        if (tt_is_periodic_step(work, step->number) && !is_slow(in->summary, step->number) &&
            (!longest || step->duration > longest->duration)) {
            longest = step;
        }
    }
    if (longest) {
        show_step(in, longest->number, "periodic");
    }
}

/* By the first rank that has a trace. */
static void choose_steps(collector *in, const tt_trace *trace)
{
    TT_EACH (const tt_slow_step, slow, in->summary->steps->slowest) {
        show_step(in, slow->step, "slow");
    }
    TT_EACH (const tt_periodic_work, work, in->summary->steps->periodic) {
        show_periodic_step(in, work, trace);
    }
    show_step(in, tt_typical_step(in->summary, trace), "typical");
}

static bool add_rank(tt_arena *scratch, const tt_profile *profile, void *context)
{
    collector *in = context;
    const tt_clocks *clocks = &in->traces->clocks;
    if (!profile->trace || profile->rank >= clocks->ranks.count) {
        return true;
    }
    if (in->ranks_seen == 0) {
        choose_steps(in, profile->trace);
    }
    bool is_wanted = is_shown(in, profile->rank);
    in->ranks_seen++;
    if (!is_wanted) {
        return true;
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

static void write_step(tt_out *out, const shown_step *shown)
{
    int64_t start = INT64_MAX;
    int64_t end = 0;
    TT_EACH (const lane, rank, shown->lanes) {
        start = tt_min(start, rank->start);
        end = tt_max(end, rank->end);
    }
    tt_out_printf(out, "{\"step\":%" PRId64 ",\"why\":\"%s\",\"duration\":%" PRId64 ",\"ranks\":[",
                  shown->number, shown->why, end - start);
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
        traces->ranks->each(out->arena, traces->ranks, add_rank, &in);
    }
    tt_out_text(out, "{\"steps\":[");
    const char *separator = "";
    TT_EACH (const shown_step, shown, in.steps) {
        if (shown->lanes.count > 0) {
            tt_out_text(out, separator);
            write_step(out, shown);
            separator = ",";
        }
    }
    tt_out_text(out, "]}");
}
