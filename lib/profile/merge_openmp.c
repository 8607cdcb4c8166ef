/* What one rank's threads lose in OpenMP. A path has the rank's widest team for all its time outside MPI.
 * What of that was not useful is lost, and is kept as the mean thread's, so that it adds up with the rank's
 * times. */
#include "profile/merge_rank.h"

/* Summed over the threads, and over all that lies under the path. */
typedef struct {
    int64_t useful; /* inside parallel constructs, as are the next two */
    int64_t lock;
    int64_t runtime;
    int64_t in_teams;      /* the primary thread's time in the outermost constructs */
    int64_t outside_teams; /* of threads that those teams did not include */
} thread_time;

/* Of one construct. */
typedef struct {
    int64_t wall; /* of the primary threads */
    int64_t team; /* that, times the team's size */
    int64_t present;
    int64_t worker_calls;
} attendance;

static const bool *find_paths_in_teams(const tt_rank_merge *in, tt_arena *scratch)
{
    bool *is_in_team = TT_NEW(scratch, bool, in->paths);
    for (int64_t path = 1; path < in->paths; path++) {
        const tt_region *region = &in->profile->regions.items[path - 1];
        is_in_team[path] = region->kind == TT_KIND_OPENMP || is_in_team[region->parent + 1];
    }
    return is_in_team;
}

static void add_row(thread_time *time, attendance *members, const tt_row *row)
{
    int64_t lost = tt_sum(tt_sum(row->barrier, row->lock), row->runtime);
    time->useful = tt_sum(time->useful, tt_max(row->self - tt_sum(lost, row->handed_over), 0));
    time->lock = tt_sum(time->lock, row->lock);
    time->runtime = tt_sum(time->runtime, row->runtime);
    members->present = tt_sum(members->present, row->wall);
    if (row->team > 0) {
        members->wall = tt_sum(members->wall, row->wall);
        members->team = tt_sum(members->team, row->team);
    } else {
        members->worker_calls = tt_sum(members->worker_calls, row->calls);
    }
}

static int64_t times(int64_t time, int64_t factor)
{
    return tt_clamp128((tt_int128)time * factor);
}

static void close_construct(thread_time *time, const attendance *members, int64_t counted, int64_t width)
{
    int64_t at_join = tt_max(members->team - members->present, 0);
    time->runtime = tt_sum(time->runtime, tt_min(at_join, times(members->worker_calls, TT_BARRIER_COST_NS)));
    time->in_teams = counted;
    time->outside_teams = tt_max(times(members->wall, width) - members->team, 0);
}

static void add_to_parent(thread_time *parent, const thread_time *child)
{
    parent->useful = tt_sum(parent->useful, child->useful);
    parent->lock = tt_sum(parent->lock, child->lock);
    parent->runtime = tt_sum(parent->runtime, child->runtime);
    parent->in_teams = tt_sum(parent->in_teams, child->in_teams);
    parent->outside_teams = tt_sum(parent->outside_teams, child->outside_teams);
}

static int64_t take(int64_t *rest, int64_t wanted)
{
    int64_t taken = tt_min(*rest, wanted);
    *rest -= taken;
    return taken;
}

static void set_losses(const tt_rank_merge *in, int64_t path, int64_t work, int64_t serial,
                       const thread_time *time)
{
    int64_t width = in->profile->team_width;
    int64_t lost = tt_max(work - tt_sum(time->useful, serial) / width, 0);
    int64_t rest = lost;
    tt_set_metric(in, TT_OPENMP, path, lost);
    tt_set_metric(in, TT_OPENMP_LOCK, path, take(&rest, time->lock / width));
    tt_set_metric(in, TT_OPENMP_RUNTIME, path, take(&rest, time->runtime / width));
    tt_set_metric(in, TT_OPENMP_SERIAL, path,
                  take(&rest, tt_sum(serial - serial / width, time->outside_teams / width)));
    tt_set_metric(in, TT_OPENMP_BARRIER, path, rest);
}

void tt_merge_fill_openmp(const tt_rank_merge *in, tt_arena *scratch, const int64_t *work)
{
    const tt_profile *profile = in->profile;
    const bool *is_in_team = find_paths_in_teams(in, scratch);
    thread_time *time = TT_NEW(scratch, thread_time, in->paths);
    attendance *members = TT_NEW(scratch, attendance, in->paths);
    TT_EACH (const tt_thread_profile, thread, profile->threads) {
        TT_EACH (const tt_row, row, thread->rows) {
            if (is_in_team[row->region + 1] && !tt_is_mpi(profile->regions.items[row->region].kind)) {
                add_row(&time[row->region + 1], &members[row->region + 1], row);
            }
        }
    }
    for (int64_t path = in->paths - 1; path >= 0; path--) {
        int64_t kind = in->merge->regions.items[path].kind;
        if (kind == TT_KIND_OPENMP) {
            close_construct(&time[path], &members[path], work[path], profile->team_width);
        }
        if (!tt_is_mpi(kind) && tt_column_at(&in->merge->columns[TT_WALL], path)->count > 0) {
            int64_t serial = is_in_team[path] ? 0 : tt_max(work[path] - time[path].in_teams, 0);
            set_losses(in, path, work[path], serial, &time[path]);
        }
        if (path != TT_WHOLE_RUN) {
            add_to_parent(&time[in->merge->paths.list.items[path].parent], &time[path]);
        }
    }
}
