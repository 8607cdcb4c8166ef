/* Without the MPI wrappers, waiting looks like work. But what a slow rank spends above the mean in one part,
 * the mean rank spends above the least in others. So the uneven parts are put in order, from the most like
 * work to the most like a meeting, and that list is cut where the two amounts agree. */
#include "analysis/analysis.h"

#include <math.h>
#include <stdlib.h>

enum {
    UNEVEN_SHARE_OF_RUN = 50,  /* a part is weighed if its ranks differ by 1/50 of the run */
    SMALL_SHARE_OF_RUN = 200,  /* below which times say little by their ratio */
    QUICKEST_MEETING_NS = 300, /* a shorter call met no other rank */
};

/* In units of the logarithm of the odds that a part is work. */
static const double sign_of_work = 3;
static const double untimed_is_work = 1.5; /* users tend to time their exchanges */
static const double narrow_margin = 2.5;

typedef struct {
    tt_part *part;
    int64_t least; /* that it takes even on a rank which neither waits nor is slow */
    int64_t below; /* from there to the mean */
    int64_t above; /* from the mean to the slowest rank */
    double like_work;
    bool is_surely_work; /* some ranks skip it, or it is file I/O */
} suspect;
typedef TT_LIST(suspect) suspect_list;

/* Step by step where that is known, since a slow rank that moves leaves even totals. */
static suspect measure(const tt_analysis *analysis, tt_part *part)
{
    suspect measured = {.part = part, .below = part->mean - part->min, .above = part->max - part->mean};
    double below = 0;
    double above = 0;
    double mean = 0;
    TT_EACH (const tt_part_in_step, time, part->steps) {
        below += (double)(time->mean - time->min);
        above += (double)(time->max - time->mean);
        mean += (double)time->mean;
    }
    if (mean > 0) {
        double scale =
            fmin((double)part->mean / mean, tt_ratio(analysis->merge->run.steps, part->steps.count));
        measured.below = tt_max(measured.below, tt_round(below * scale));
        measured.above = tt_max(measured.above, tt_round(above * scale));
    }
    measured.least = tt_max(part->mean - measured.below, 0);
    return measured;
}

/* A meeting is quick for the late rank, where work takes every rank some time. Slow ranks are mostly the
 * few, and waiting ones the many. A meeting's calls vary with all the work before it. */
static void weigh(const tt_analysis *analysis, suspect *weighed)
{
    const tt_summary_region *region = tt_summary_at(analysis->summary, weighed->part->region);
    double small = (double)analysis->parts.run_time / SMALL_SHARE_OF_RUN + 1;
    double range = (double)weighed->above + (double)weighed->below;
    weighed->is_surely_work = region->ranks < analysis->parts.working_ranks || tt_is_file_call(region->kind);
    bool has_empty_calls = region->calls > 0 && region->shortest_call < QUICKEST_MEETING_NS;
    bool is_occasional = region->calls > 0 && region->calls / region->ranks <= analysis->merge->run.steps / 2;
    weighed->like_work = log(((double)weighed->least + small) / range) +
                         log(((double)weighed->above + small) / ((double)weighed->below + small)) +
                         (weighed->is_surely_work || has_empty_calls || is_occasional ? sign_of_work : 0) +
                         (weighed->part->region == TT_NONE ? untimed_is_work : 0);
}

static int by_falling_likeness(const void *left, const void *right)
{
    const suspect *a = left;
    const suspect *b = right;
    if (a->is_surely_work != b->is_surely_work) {
        return a->is_surely_work ? -1 : 1;
    }
    return a->like_work != b->like_work ? TT_COMPARE(b->like_work, a->like_work)
                                        : TT_COMPARE(a->part->region, b->part->region);
}

/* How many of the first suspects are work. */
static int64_t best_cut(const suspect_list *suspects, int64_t idle_at_end)
{
    double unmatched = -(double)idle_at_end;
    TT_EACH (const suspect, next, *suspects) {
        unmatched -= (double)next->below;
    }
    int64_t best = 0;
    double smallest = INFINITY;
    for (int64_t count = 1; count <= suspects->count; count++) {
        const suspect *next = &suspects->items[count - 1];
        unmatched += (double)next->above + (double)next->below;
        if (fabs(unmatched) < smallest || next->is_surely_work) {
            smallest = fabs(unmatched);
            best = count;
        }
    }
    return best;
}

void tt_infer_waiting(const tt_analysis *analysis)
{
    int64_t least_range = tt_max(analysis->parts.run_time / UNEVEN_SHARE_OF_RUN, 1);
    suspect_list suspects = {0};
    TT_EACH (tt_part, part, analysis->parts.list) {
        suspect next = measure(analysis, part);
        if (tt_sum(next.above, next.below) >= least_range) {
            weigh(analysis, &next);
            *TT_PUSH(analysis->arena, &suspects) = next;
        }
    }
    if (suspects.count == 0) {
        return;
    }
    qsort(suspects.items, (size_t)suspects.count, sizeof(suspect), by_falling_likeness);
    int64_t cut = best_cut(&suspects, tt_idle_at_end(analysis->summary, &analysis->parts));
    for (int64_t i = cut; i < suspects.count; i++) {
        tt_part *part = suspects.items[i].part;
        part->is_meeting = true;
        part->wait = suspects.items[i].below;
        part->may_be_work = suspects.items[cut - 1].like_work - suspects.items[i].like_work < narrow_margin;
    }
}
