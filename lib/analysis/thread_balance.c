/* What uneven threads cost. A region round a whole team takes all threads equally long, since the quick ones
 * wait inside it. So the loss is sought in its parts, leaving out those in which they wait. With
 * ticktree-openmp that waiting is measured; without it, it is inferred. */
#include "analysis/analysis.h"
#include "analysis/imbalance.h"
#include "analysis/regions.h"

#include <math.h>
#include <stdlib.h>

enum {
    UNEVEN_SHARE_OF_RUN = 100, /* a region is weighed if its threads differ by 1/100 of the run */
    SMALL_SHARE_OF_RUN = 200   /* below which times say little by their ratio */
};

typedef struct {
    int64_t region;
    int64_t range; /* from its quickest thread to its slowest, roughly */
    double like_work;
} suspect;
typedef TT_LIST(suspect) suspect_list;

static bool is_measured(const tt_analysis *analysis, tt_metric metric)
{
    return analysis->merge->columns[metric].count > 0;
}

static bool is_in_team(const tt_summary_region *region)
{
    return region->stats[TT_OPENMP_UNEVEN] != NULL;
}

static int64_t loss_of(const tt_summary *summary, const tt_summary_region *region, tt_metric kind)
{
    return region->stats[kind] ? tt_time_per_rank(summary, region, kind) : 0;
}

/* A region inside a team answers for the work that is uneven in it, and not for waiting that others cause. */
static int64_t claim_of(const tt_summary *summary, int64_t index, tt_metric kind, int64_t of_children)
{
    const tt_summary_region *region = tt_summary_at(summary, index);
    int64_t loss = loss_of(summary, region, kind);
    if (kind == TT_OPENMP_BARRIER && region->kind == TT_KIND_USER && is_in_team(region)) {
        return tt_min(loss, tt_max(loss_of(summary, region, TT_OPENMP_UNEVEN), of_children));
    }
    return loss;
}

int64_t *tt_own_openmp_losses(const tt_analysis *analysis, tt_metric kind)
{
    const tt_summary *summary = analysis->summary;
    int64_t *own = TT_NEW(analysis->arena, int64_t, summary->regions.count + 1);
    if (!is_measured(analysis, kind)) {
        return own;
    }
    int64_t *in_children = TT_NEW(analysis->arena, int64_t, summary->regions.count + 1);
    for (int64_t index = summary->regions.count - 1; index > TT_NONE; index--) {
        int64_t parent = summary->regions.items[index].parent;
        own[index + 1] = claim_of(summary, index, kind, in_children[index + 1]);
        in_children[parent + 1] = tt_sum(in_children[parent + 1], own[index + 1]);
    }
    own[0] = loss_of(summary, &summary->whole, kind);

    double *granted = TT_NEW(analysis->arena, double, summary->regions.count + 1); /* of children's claims */
    for (int64_t index = TT_NONE; index < summary->regions.count; index++) {
        const tt_summary_region *region = tt_summary_at(summary, index);
        double share = index == TT_NONE ? 1 : granted[region->parent + 1];
        int64_t loss = tt_round(share * (double)own[index + 1]);
        /* The wait behind a lock is at the construct's barrier, outside the region that has the lock. */
        double most = kind == TT_OPENMP_LOCK && region->kind == TT_KIND_OPENMP ? 2 : fmax(share, 1);
        granted[index + 1] = fmin(tt_ratio(loss, in_children[index + 1]), most);
        own[index + 1] = tt_max(loss - tt_round(granted[index + 1] * (double)in_children[index + 1]), 0);
    }
    return own;
}

/* The slowest thread less the mean. That one thread calls MPI for all is no uneven work. */
static int64_t spread_of(const tt_summary_region *region)
{
    if (!region->stats[TT_THREAD_MEAN] || region->kind != TT_KIND_USER) {
        return 0;
    }
    return tt_max(tt_work_of(region)->mean - region->stats[TT_THREAD_MEAN]->mean, 0);
}

/* A barrier is quick for the thread that comes last, and long for all the others. */
static suspect weigh(const tt_summary *summary, int64_t index, int64_t spread, bool has_children)
{
    const tt_summary_region *region = tt_summary_at(summary, index);
    double small = (double)tt_summary_elapsed(summary) / SMALL_SHARE_OF_RUN + 1;
    if (has_children) {
        return (suspect){index, tt_sum(spread, spread), 2 * small};
    }
    double least = tt_steadiness(region) * (double)region->stats[TT_WALL]->mean;
    double below = fmax((double)region->stats[TT_THREAD_MEAN]->mean - least, 0);
    return (suspect){index, tt_round((double)spread + below),
                     (least + small) * ((double)spread + small) / (below + small)};
}

static int by_falling_likeness(const void *left, const void *right)
{
    const suspect *a = left;
    const suspect *b = right;
    return a->like_work != b->like_work ? TT_COMPARE(b->like_work, a->like_work)
                                        : TT_COMPARE(a->region, b->region);
}

/* A region's time is its slowest thread's. Where one thread waits in a region while another works in the
 * next, the two therefore add up to more than their parent has. Returns that excess, over the whole tree. */
static int64_t overlap_of_regions(const tt_analysis *analysis)
{
    const tt_summary *summary = analysis->summary;
    double *in_children = TT_NEW(analysis->arena, double, summary->regions.count + 1);
    double overlap = 0;
    for (int64_t index = summary->regions.count - 1; index >= TT_NONE; index--) {
        const tt_summary_region *region = tt_summary_at(summary, index);
        double wall = (double)region->stats[TT_WALL]->mean * (double)region->ranks;
        double self = (double)region->stats[TT_SELF]->mean * (double)region->ranks;
        overlap += fmax(in_children[index + 1] + self - wall, 0);
        if (index != TT_NONE && region->kind == TT_KIND_USER) {
            in_children[region->parent + 1] += wall;
        }
    }
    return tt_round(overlap / (double)summary->whole.ranks);
}

static void excuse_barriers(const tt_analysis *analysis, suspect_list *suspects, tt_thread_loss *losses)
{
    if (suspects->count < 2) {
        return;
    }
    qsort(suspects->items, (size_t)suspects->count, sizeof(suspect), by_falling_likeness);
    int64_t slow_thread = tt_summary_at(analysis->summary, suspects->items[0].region)->max_thread;
    int64_t overlap = overlap_of_regions(analysis);
    for (const suspect *next = &suspects->items[suspects->count - 1]; next > suspects->items; next--) {
        tt_thread_loss *loss = &losses[next->region + 1];
        if (overlap >= loss->own &&
            tt_summary_at(analysis->summary, next->region)->max_thread != slow_thread) {
            overlap -= next->range;
            *loss = (tt_thread_loss){.is_barrier = true};
        }
    }
}

tt_thread_loss *tt_find_thread_losses(const tt_analysis *analysis)
{
    const tt_summary *summary = analysis->summary;
    tt_thread_loss *losses = TT_NEW(analysis->arena, tt_thread_loss, summary->regions.count + 1);
    if (!is_measured(analysis, TT_THREAD_MEAN) && !is_measured(analysis, TT_OPENMP_UNEVEN)) {
        return losses;
    }
    int64_t *in_children = TT_NEW(analysis->arena, int64_t, summary->regions.count + 1);
    const int64_t *measured = tt_own_openmp_losses(analysis, TT_OPENMP_BARRIER);
    suspect_list suspects = {0};
    for (int64_t index = summary->regions.count - 1; index > TT_NONE; index--) {
        const tt_summary_region *region = &summary->regions.items[index];
        int64_t own =
            is_in_team(region) ? measured[index + 1] : tt_max(spread_of(region) - in_children[index + 1], 0);
        losses[index + 1].own = own;
        in_children[region->parent + 1] =
            tt_sum(in_children[region->parent + 1], tt_sum(own, in_children[index + 1]));
        if (!is_in_team(region) && own > tt_summary_elapsed(summary) / UNEVEN_SHARE_OF_RUN) {
            const tt_part *part = tt_part_of(&analysis->parts, index);
            *TT_PUSH(analysis->arena, &suspects) =
                weigh(summary, index, own, part && part->has_child_regions);
        }
    }
    excuse_barriers(analysis, &suspects, losses);

    for (int64_t index = summary->regions.count - 1; index > TT_NONE; index--) {
        const tt_summary_region *region = &summary->regions.items[index];
        tt_thread_loss *loss = &losses[index + 1];
        if (region->stats[TT_THREAD_MEAN] && !loss->is_barrier) {
            loss->threaded = region->stats[TT_WALL]->mean;
        }
        loss->total = tt_min(tt_sum(loss->total, loss->own), loss->threaded);
        tt_thread_loss *parent = &losses[region->parent + 1];
        parent->total = tt_sum(parent->total, loss->total);
        parent->threaded = tt_sum(parent->threaded, loss->threaded);
    }
    return losses;
}
