/* What uneven threads cost. A region round a whole team takes all threads equally long, since the quick ones
 * wait inside it. So the loss is sought in its parts, leaving out those in which they wait. */
#include "analysis/analysis.h"
#include "analysis/imbalance.h"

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

/* The slowest thread less the mean. That one thread calls MPI for all is no uneven work. */
static int64_t spread_of(const tt_summary_region *region)
{
    /* Threads that queue for a lock wait as long again at the next barrier. That is the lock's doing. */
    int64_t behind_locks = region->stats[TT_OPENMP_LOCK] ? region->stats[TT_OPENMP_LOCK]->mean : 0;
    if (region->kind == TT_KIND_OPENMP && region->stats[TT_OPENMP_BARRIER]) {
        return tt_max(region->stats[TT_OPENMP_BARRIER]->mean - behind_locks, 0);
    }
    if (!region->stats[TT_THREAD_MEAN] || region->kind != TT_KIND_USER) {
        return 0;
    }
    return tt_max(tt_sum(tt_work_of(region)->mean - region->stats[TT_THREAD_MEAN]->mean, -behind_locks), 0);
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
    int64_t *in_children = TT_NEW(analysis->arena, int64_t, summary->regions.count + 1);
    suspect_list suspects = {0};
    for (int64_t index = summary->regions.count - 1; index > TT_NONE; index--) {
        const tt_summary_region *region = &summary->regions.items[index];
        int64_t own = tt_max(spread_of(region) - in_children[index + 1], 0);
        losses[index + 1].own = own;
        in_children[region->parent + 1] =
            tt_sum(in_children[region->parent + 1], tt_sum(own, in_children[index + 1]));
        if (region->kind == TT_KIND_USER && own > tt_summary_elapsed(summary) / UNEVEN_SHARE_OF_RUN) {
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
