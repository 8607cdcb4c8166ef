/* What one rank's threads lose in OpenMP. A path has the rank's widest team for all its time outside MPI.
 * What of that was not useful is lost, and is kept as the mean thread's, so that it adds up with the rank's
 * times. */
#include "profile/merge_rank.h"

/* Of a path with all that lies under it, summed over the threads. */
typedef struct {
    int64_t useful; /* inside parallel constructs, as are the next three */
    int64_t lock;
    int64_t behind_locks; /* waiting at barriers for those who queued */
    int64_t runtime;
    int64_t in_teams;      /* the primary thread's time in the outermost constructs */
    int64_t outside_teams; /* of threads that those teams did not include */
    int64_t as_workers;    /* the time for which the teams had threads beside their primary ones */
} thread_time;

typedef struct path_state {
    const struct path_state *construct; /* the innermost at or above it; or null */
    thread_time time;
    int64_t busiest; /* the most useful time of one thread */

    /* Of a construct: */
    int64_t primaries; /* their time in it */
    int64_t longest_primary;
    int64_t team; /* their time, times the team's size */
    int64_t present;
    int64_t worker_calls;

    /* Of the thread at hand: */
    const tt_row *row;
    int64_t in_children;
    int64_t not_working;
} path_state;

static int64_t kind_at(const tt_rank_merge *in, int64_t path)
{
    return in->merge->regions.items[path].kind;
}

static int64_t parent_of(const tt_rank_merge *in, int64_t path)
{
    return in->merge->paths.list.items[path].parent;
}

static void add(int64_t *total, int64_t amount)
{
    *total = tt_sum(*total, amount);
}

static void add_row(path_state *at, const tt_row *row)
{
    add(&at->not_working, tt_sum(tt_sum(row->barrier, row->lock), row->runtime));
    add(&at->time.lock, row->lock);
    add(&at->time.runtime, row->runtime);
    add(&at->present, row->wall);
    if (row->team > 0) {
        add(&at->primaries, row->wall);
        add(&at->team, row->team);
        at->longest_primary = tt_max(at->longest_primary, row->wall);
    } else {
        add(&at->worker_calls, row->calls);
    }
}

static int64_t counted_time(const tt_row *row)
{
    return tt_max(row->wall - tt_sum(tt_sum(row->paused, row->mpi_startup), row->handed_over), 0);
}

/* From whole times, not self times, which a recursion moves out of the team. A worker of an inner team has no
 * rows for the regions above it. */
static void add_thread(const tt_rank_merge *in, path_state *paths, const tt_thread_profile *thread)
{
    TT_EACH (const tt_row, row, thread->rows) {
        paths[row->region + 1].row = row;
    }
    for (int64_t path = in->paths - 1; path > TT_WHOLE_RUN; path--) {
        path_state *at = &paths[path];
        if (!at->construct) {
            continue;
        }
        int64_t time = at->row ? counted_time(at->row) : at->in_children;
        if (at->row) {
            add_row(at, at->row);
        }
        int64_t not_working = tt_is_own_code(kind_at(in, path)) ? tt_min(at->not_working, time) : time;
        add(&at->time.useful, time - not_working);
        at->busiest = tt_max(at->busiest, time - not_working);

        add(&paths[parent_of(in, path)].in_children, time);
        add(&paths[parent_of(in, path)].not_working, not_working);
        at->row = NULL;
        at->in_children = at->not_working = 0;
    }
}

static int64_t times(int64_t time, int64_t factor)
{
    return tt_clamp128((tt_int128)time * factor);
}

/* For a path in a team: the time of the threads that neither that team nor those inside it had. */
static int64_t outside_team(const path_state *at, int64_t work, int64_t width)
{
    double size = tt_ratio(at->construct->team, at->construct->longest_primary);
    return tt_max(tt_sum(times(work, width), -tt_sum(tt_round(size * (double)work), at->time.as_workers)), 0);
}

static void close_construct(path_state *at, int64_t work)
{
    thread_time *time = &at->time;
    int64_t at_join = tt_max(at->team - at->present, 0);
    add(&time->runtime, tt_min(at_join, times(at->worker_calls, TT_BARRIER_COST_NS)));
    time->in_teams = work;
    add(&time->as_workers, tt_max(at->team - at->primaries, 0));
}

static void add_to_parent(path_state *parent, const thread_time *child)
{
    thread_time *time = &parent->time;
    add(&time->useful, parent->construct ? 0 : child->useful); /* there the threads' rows held it */
    add(&time->lock, child->lock);
    add(&time->behind_locks, child->behind_locks);
    add(&time->runtime, child->runtime);
    add(&time->in_teams, child->in_teams);
    add(&time->outside_teams, child->outside_teams);
    add(&time->as_workers, child->as_workers);
}

static int64_t take(int64_t *rest, int64_t wanted)
{
    int64_t taken = tt_min(*rest, wanted);
    *rest -= taken;
    return taken;
}

static void set_losses(const tt_rank_merge *in, int64_t path, path_state *at, int64_t work, int64_t *io)
{
    thread_time *time = &at->time;
    int64_t width = in->profile->team_width;
    int64_t serial = at->construct ? 0 : tt_max(work - time->in_teams, 0);
    int64_t useful = tt_sum(time->useful, serial) / width;
    int64_t rest = tt_max(work - useful, 0);
    take(io, tt_max(useful - work, 0));
    tt_set_metric(in, TT_OPENMP, path, rest);

    int64_t at_locks = take(&rest, time->lock / width);
    tt_set_metric(in, TT_OPENMP_RUNTIME, path, take(&rest, time->runtime / width));
    tt_set_metric(in, TT_OPENMP_SERIAL, path,
                  take(&rest, tt_sum(serial - serial / width, time->outside_teams / width)));
    /* Threads that queue for a lock reach the next barrier one by one, so they wait there as long again. */
    int64_t behind_locks = take(&rest, at->construct ? at_locks : time->behind_locks / width);
    time->behind_locks = times(behind_locks, width);
    tt_set_metric(in, TT_OPENMP_LOCK, path, at_locks + behind_locks);
    tt_set_metric(in, TT_OPENMP_BARRIER, path, rest);
    if (at->construct) {
        tt_set_metric(in, TT_OPENMP_UNEVEN, path, tt_max(at->busiest - time->useful / width, 0));
    }
}

void tt_merge_fill_openmp(const tt_rank_merge *in, tt_arena *scratch, const int64_t *work, int64_t *io)
{
    path_state *paths = TT_NEW(scratch, path_state, in->paths);
    for (int64_t path = TT_WHOLE_RUN + 1; path < in->paths; path++) {
        paths[path].construct =
            kind_at(in, path) == TT_KIND_OPENMP ? &paths[path] : paths[parent_of(in, path)].construct;
    }
    TT_EACH (const tt_thread_profile, thread, in->profile->threads) {
        add_thread(in, paths, thread);
    }
    for (int64_t path = in->paths - 1; path >= TT_WHOLE_RUN; path--) {
        if (paths[path].construct) {
            paths[path].time.outside_teams = outside_team(&paths[path], work[path], in->profile->team_width);
        }
        if (kind_at(in, path) == TT_KIND_OPENMP) {
            close_construct(&paths[path], work[path]);
        }
        if (tt_is_own_code(kind_at(in, path)) && tt_has_metric(in, TT_WALL, path)) {
            set_losses(in, path, &paths[path], work[path], &io[path]);
        }
        if (path != TT_WHOLE_RUN) {
            add_to_parent(&paths[parent_of(in, path)], &paths[path].time);
        }
    }
}
