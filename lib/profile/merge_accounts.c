/* One rank's time by account. The accounts follow the threads that do the rank's work. */
#include "profile/merge_rank.h"

enum {
    /* No thread is in MPI for more of the run than this while the others wait for it. */
    SERVICE_PERCENT_OF_RUN = 90,
    ROOM_SLACK_PERCENT = 5
};

typedef bool (*kind_test)(int64_t kind);

static const tt_region *region_of(const tt_rank_merge *in, const tt_row *row)
{
    return &in->profile->regions.items[row->region];
}

static bool is_mpi_io(int64_t kind)
{
    return tt_is_mpi(kind) && tt_kinds[kind].account == TT_ACCOUNT_IO;
}

static bool is_collective(int64_t kind)
{
    return tt_may_wait(kind) && tt_kinds[kind].meeting != TT_MEETS_PARTNERS;
}

static int64_t self_time_in(const tt_rank_merge *in, const tt_thread_profile *thread, kind_test is_chosen)
{
    int64_t time = 0;
    TT_EACH (const tt_row, row, thread->rows) {
        time = tt_sum(time, is_chosen(region_of(in, row)->kind) ? row->self : 0);
    }
    return time;
}

/* The first thread, unless another has timed much more of the program's own code. */
static const tt_thread_profile *lead_thread(const tt_rank_merge *in)
{
    const tt_thread_profile *lead = in->profile->threads.items;
    int64_t to_beat = self_time_in(in, lead, tt_is_own_code);
    to_beat = lead->number == 0 ? tt_sum(to_beat, to_beat) : -1;
    int64_t most_of_run = in->profile->elapsed / 100 * SERVICE_PERCENT_OF_RUN;
    TT_EACH (const tt_thread_profile, thread, in->profile->threads) {
        int64_t own_code = self_time_in(in, thread, tt_is_own_code);
        if (own_code > to_beat && (own_code > in->profile->elapsed - most_of_run || to_beat < 0)) {
            lead = thread;
            to_beat = own_code;
        }
    }
    /* A program may time nothing on its initial thread, which then has no record. */
    return lead->number == 0 || to_beat > 0 ? lead : NULL;
}

/* The time in which the lead thread may have been waiting for another: all but its innermost regions. */
static int64_t room_beside(const tt_rank_merge *in, tt_arena *scratch, const tt_thread_profile *lead)
{
    bool *has_children = TT_NEW(scratch, bool, in->paths);
    TT_EACH (const tt_region, region, in->profile->regions) {
        has_children[region->parent + 1] |= !tt_is_file_call(region->kind);
    }
    int64_t room = in->profile->elapsed;
    for (int64_t i = 0; lead && i < lead->rows.count; i++) {
        const tt_row *row = &lead->rows.items[i];
        bool is_innermost = !has_children[row->region + 1] && !tt_is_file_call(region_of(in, row)->kind);
        room = tt_max(room - (is_innermost ? row->wall - row->handed_over : 0), 0);
    }
    return tt_sum(room, in->profile->elapsed / 100 * ROOM_SLACK_PERCENT);
}

/* By thread: whether it sits in MPI while the rank works, as a listener does. A thread that makes the rank's
 * collective calls does so for the others, whichever region they wait for it in. */
static const bool *find_service_threads(const tt_rank_merge *in, tt_arena *scratch)
{
    const tt_profile *profile = in->profile;
    bool *is_service = TT_NEW(scratch, bool, profile->threads.count);
    if (!profile->mpi_wrapped || profile->threads.count == 0) {
        return is_service;
    }
    const tt_thread_profile *lead = lead_thread(in);
    int64_t room = room_beside(in, scratch, lead);
    TT_EACH (const tt_thread_profile, thread, profile->threads) {
        int64_t in_mpi = self_time_in(in, thread, tt_is_mpi);
        bool is_ever_in_mpi = in_mpi > profile->elapsed / 100 * SERVICE_PERCENT_OF_RUN;
        bool listens = self_time_in(in, thread, is_collective) < in_mpi / 2;
        bool mirrors_lead =
            lead && in_mpi / 2 <= self_time_in(in, lead, tt_is_mpi) && !is_ever_in_mpi &&
            self_time_in(in, thread, tt_is_own_code) >= self_time_in(in, lead, tt_is_own_code) / 2;
        is_service[thread - profile->threads.items] =
            lead && thread != lead && !mirrors_lead && (is_ever_in_mpi || (listens && in_mpi > room));
    }
    return is_service;
}

/* By path: the most time that one of the chosen threads spent under it in calls of the chosen kinds. */
static int64_t *time_under(const tt_rank_merge *in, tt_arena *scratch, const bool *is_service,
                           bool of_service, kind_test is_chosen)
{
    int64_t *most = TT_NEW(scratch, int64_t, in->paths);
    int64_t *under = TT_NEW(scratch, int64_t, in->paths);
    TT_EACH (const tt_thread_profile, thread, in->profile->threads) {
        if (is_service[thread - in->profile->threads.items] != of_service) {
            continue;
        }
        bool has_calls = false;
        TT_EACH (const tt_row, row, thread->rows) {
            if (is_chosen(region_of(in, row)->kind)) {
                under[row->region + 1] = tt_max(row->wall - row->paused, 0);
                has_calls = true;
            }
        }
        for (int64_t path = in->paths - 1; has_calls && path >= 0; path--) {
            int64_t parent = in->merge->paths.list.items[path].parent;
            if (parent != TT_NONE && !is_chosen(in->merge->regions.items[parent].kind)) {
                under[parent] = tt_sum(under[parent], under[path]);
            }
            most[path] = tt_max(most[path], under[path]);
            under[path] = 0;
        }
    }
    return most;
}

static int64_t less_pauses(int64_t time, int64_t paused, int64_t mpi_startup)
{
    return tt_max(time - tt_sum(paused, mpi_startup), 0);
}

/* By path: the longest time of a working thread, less its pauses. */
static int64_t *counted_times(const tt_rank_merge *in, tt_arena *scratch, const bool *is_service)
{
    const tt_profile *profile = in->profile;
    int64_t *counted = TT_NEW(scratch, int64_t, in->paths);
    counted[TT_WHOLE_RUN] =
        less_pauses(tt_metric_at(in, TT_WALL, TT_WHOLE_RUN), profile->paused, profile->mpi_startup);
    TT_EACH (const tt_thread_profile, thread, profile->threads) {
        for (int64_t i = 0; !is_service[thread - profile->threads.items] && i < thread->rows.count; i++) {
            const tt_row *row = &thread->rows.items[i];
            counted[row->region + 1] =
                tt_max(counted[row->region + 1], less_pauses(row->wall, row->paused, row->mpi_startup));
        }
    }
    return counted;
}

static void add_call_samples(const tt_rank_merge *in)
{
    tt_merge *merge = in->merge;
    TT_EACH (const tt_call_sample, sample, in->profile->call_samples) {
        int64_t path = sample->region + 1;
        if (tt_metric_at(in, TT_MPI, path) == 0 && tt_metric_at(in, TT_SERVICE, path) > 0) {
            continue;
        }
        tt_cells *cells =
            is_collective(merge->regions.items[path].kind) ? &merge->collectives : &merge->exchanges;
        tt_cell *cell = TT_PUSH(in->arena, cells);
        *cell = tt_cell_of((uint64_t)sample->key, merge->paths.list.items[path].hash, sample->bytes,
                           sample->duration, in->profile->rank);
        cell->members = (int32_t)tt_min(sample->members, INT32_MAX);
    }
    tt_cells_sort(&merge->exchanges);
    tt_cells_sort(&merge->collectives);
}

/* Takes it out of `counted`. */
static void book_mpi(const tt_rank_merge *in, tt_arena *scratch, const bool *is_service, int64_t *counted)
{
    const int64_t *in_mpi = time_under(in, scratch, is_service, false, tt_is_mpi);
    const int64_t *blocked = time_under(in, scratch, is_service, false, tt_may_wait);
    const int64_t *in_io = time_under(in, scratch, is_service, false, is_mpi_io);
    const int64_t *in_service = time_under(in, scratch, is_service, true, tt_is_mpi);
    for (int64_t path = 0; path < in->paths; path++) {
        if (!tt_has_metric(in, TT_WALL, path)) {
            continue;
        }
        int64_t mpi = tt_min(in_mpi[path], counted[path]);
        tt_set_metric(in, TT_MPI, path, mpi);
        tt_set_metric(in, TT_WORK, path, counted[path] - mpi);
        tt_set_metric(in, TT_WAIT, path, tt_min(blocked[path], mpi));
        if (tt_min(in_io[path], mpi) > 0) {
            tt_set_metric(in, TT_IO, path, tt_min(in_io[path], mpi));
        }
        tt_set_metric(in, TT_SERVICE, path, in_service[path]);
        counted[path] -= mpi;
    }
    add_call_samples(in);
}

/* By thread: whether its file calls are its own affair, as those of a thread that writes in the background
 * are. The lead thread's are the rank's, and so are those of the threads that share a region with it. */
static const bool *find_background_threads(const tt_rank_merge *in, tt_arena *scratch)
{
    const tt_profile *profile = in->profile;
    const tt_thread_profile *lead = profile->threads.count > 0 ? lead_thread(in) : NULL;
    bool *is_with_lead = TT_NEW(scratch, bool, in->paths);
    for (int64_t i = 0; lead && i < lead->rows.count; i++) {
        const tt_row *row = &lead->rows.items[i];
        is_with_lead[row->region + 1] = tt_is_own_code(region_of(in, row)->kind);
    }
    for (int64_t path = 1; path < in->paths; path++) {
        is_with_lead[path] |= is_with_lead[profile->regions.items[path - 1].parent + 1];
    }
    bool *is_background = TT_NEW(scratch, bool, profile->threads.count);
    TT_EACH (const tt_thread_profile, thread, profile->threads) {
        bool joins_lead = thread == lead;
        TT_EACH (const tt_row, row, thread->rows) {
            joins_lead |= is_with_lead[row->region + 1];
        }
        is_background[thread - profile->threads.items] = !joins_lead;
    }
    return is_background;
}

/* By path: the time in file calls outside MPI. Takes it out of `work`. */
static int64_t *take_file_calls(const tt_rank_merge *in, tt_arena *scratch, int64_t *work)
{
    const bool *is_background = find_background_threads(in, scratch);
    int64_t *io = time_under(in, scratch, is_background, false, tt_is_file_call);
    const int64_t *in_background = time_under(in, scratch, is_background, true, tt_is_file_call);
    for (int64_t path = 0; path < in->paths; path++) {
        io[path] = tt_min(tt_max(io[path], path == TT_WHOLE_RUN ? 0 : in_background[path]), work[path]);
        work[path] -= io[path];
    }
    return io;
}

static void book_file_calls(const tt_rank_merge *in, const int64_t *io)
{
    for (int64_t path = 0; path < in->paths; path++) {
        if (tt_has_metric(in, TT_WALL, path)) {
            tt_set_metric(in, TT_IO_OUTSIDE_MPI, path, io[path]);
            tt_set_metric(in, TT_IO, path, tt_sum(tt_metric_at(in, TT_IO, path), io[path]));
        }
    }
}

static void add_up_file_bytes(const tt_rank_merge *in, tt_arena *scratch)
{
    int64_t *bytes = TT_NEW(scratch, int64_t, in->paths);
    for (int64_t path = in->paths - 1; path > TT_WHOLE_RUN; path--) {
        const tt_merged_region *region = &in->merge->regions.items[path];
        int64_t parent = in->merge->paths.list.items[path].parent;
        bytes[path] = tt_kinds[region->kind].account == TT_ACCOUNT_IO ? region->bytes : bytes[path];
        bytes[parent] = tt_sum(bytes[parent], bytes[path]);
        tt_set_metric(in, TT_IO_BYTES, path, bytes[path]);
    }
    tt_set_metric(in, TT_IO_BYTES, TT_WHOLE_RUN, bytes[TT_WHOLE_RUN]);
}

static void divide_time(const tt_rank_merge *in, tt_arena *scratch, const bool *is_service)
{
    int64_t *time = counted_times(in, scratch, is_service);
    for (int64_t path = 0; path < in->paths; path++) {
        if (tt_has_metric(in, TT_WALL, path)) {
            tt_set_metric(in, TT_COUNTED, path, time[path]);
        }
    }
    if (in->profile->mpi_wrapped) {
        book_mpi(in, scratch, is_service, time);
    }
    int64_t *io =
        in->profile->io_wrapped ? take_file_calls(in, scratch, time) : TT_NEW(scratch, int64_t, in->paths);
    if (in->profile->team_width > 0) {
        tt_merge_fill_openmp(in, scratch, time, io);
    }
    if (in->profile->io_wrapped) {
        book_file_calls(in, io);
        add_up_file_bytes(in, scratch);
    }
}

/* The time in a thread's top-level regions. Handed-over time counts if the run can have held it, or if it is
 * all that the program gave: the run is then one that was measured elsewhere. */
static int64_t time_in_regions(const tt_rank_merge *in, const tt_thread_profile *thread)
{
    int64_t all = 0;
    int64_t timed = 0;
    bool times_regions = false;
    TT_EACH (const tt_row, row, thread->rows) {
        if (region_of(in, row)->parent == TT_NONE) {
            all = tt_sum(all, row->wall);
            timed = tt_sum(timed, tt_max(row->wall - row->handed_over, 0));
            times_regions |= row->wall > row->handed_over && tt_is_own_code(region_of(in, row)->kind);
        }
    }
    return all > in->profile->elapsed && times_regions ? timed : all;
}

static void fill_whole_run(const tt_rank_merge *in, const bool *is_service)
{
    const tt_profile *profile = in->profile;
    int64_t covered = 0;
    TT_EACH (const tt_thread_profile, thread, profile->threads) {
        covered =
            tt_max(covered, is_service[thread - profile->threads.items] ? 0 : time_in_regions(in, thread));
    }
    tt_set_metric(in, TT_WALL, TT_WHOLE_RUN, tt_max(profile->elapsed, covered));
    tt_set_metric(in, TT_SELF, TT_WHOLE_RUN, tt_max(profile->elapsed - covered, 0));
    tt_set_metric(in, TT_PAUSED, TT_WHOLE_RUN, profile->paused);
    tt_set_metric(in, TT_MPI_STARTUP, TT_WHOLE_RUN, profile->mpi_startup);
}

void tt_merge_fill_accounts(const tt_rank_merge *in)
{
    const bool *is_service = find_service_threads(in, in->arena);
    fill_whole_run(in, is_service);
    if (in->profile->mpi_wrapped || in->profile->io_wrapped || in->profile->team_width > 0) {
        divide_time(in, in->arena, is_service);
    }
}
