#include "profile/profile.h"

#include "base/hash.h"
#include "base/text.h"

#include <math.h>

enum {
    NAMES_IN_A_PATH = 12,
    COLUMNS_OF_A_NAME = 200
};

const tt_reading *tt_row_reading(const tt_row *row, const char *name)
{
    TT_EACH (const tt_reading, reading, row->readings) {
        if (strcmp(reading->name, name) == 0) {
            return reading;
        }
    }
    return NULL;
}

static int64_t timed_calls(const tt_row *row)
{
    return tt_max(row->calls - row->recursive, 0);
}

static double mean_call(const tt_row *row)
{
    return tt_ratio(row->wall - (row->open ? row->unstopped : 0), timed_calls(row));
}

static int64_t pooled_deviation(const tt_row *a, const tt_row *b)
{
    double share = tt_ratio(timed_calls(a), tt_sum(timed_calls(a), timed_calls(b)));
    double gap = mean_call(a) - mean_call(b);
    double within = share * (double)a->deviation * (double)a->deviation +
                    (1 - share) * (double)b->deviation * (double)b->deviation;
    return tt_round(sqrt(within + share * (1 - share) * gap * gap));
}

static void add_readings(tt_arena *arena, tt_row *into, const tt_row *from)
{
    TT_EACH (const tt_reading, reading, from->readings) {
        const tt_reading *known = tt_row_reading(into, reading->name);
        if (known) {
            into->readings.items[known - into->readings.items].total = tt_sum(known->total, reading->total);
        } else {
            *TT_PUSH(arena, &into->readings) = *reading;
        }
    }
}

void tt_row_add(tt_arena *arena, tt_row *into, const tt_row *from)
{
    if (timed_calls(into) == 0) {
        into->shortest = from->shortest;
        into->deviation = from->deviation;
    } else if (timed_calls(from) > 0) {
        into->shortest = tt_min(into->shortest, from->shortest);
        into->deviation = pooled_deviation(into, from);
    }
    into->longest = tt_max(into->longest, from->longest);
    into->starts = tt_sum(into->starts, from->starts);
    into->stops = tt_sum(into->stops, from->stops);
    into->calls = tt_sum(into->calls, from->calls);
    into->recursive = tt_sum(into->recursive, from->recursive);
    into->open |= from->open;
    into->pending |= from->pending;
    into->wall = tt_sum(into->wall, from->wall);
    into->unstopped = tt_sum(into->unstopped, from->unstopped);
    into->self = tt_sum(into->self, from->self);
    into->paused = tt_sum(into->paused, from->paused);
    into->mpi_startup = tt_sum(into->mpi_startup, from->mpi_startup);
    into->handed_over = tt_sum(into->handed_over, from->handed_over);
    into->barrier = tt_sum(into->barrier, from->barrier);
    into->lock = tt_sum(into->lock, from->lock);
    into->runtime = tt_sum(into->runtime, from->runtime);
    into->team = tt_sum(into->team, from->team);
    into->ticks = tt_sum(into->ticks, from->ticks);
    into->bytes = tt_sum(into->bytes, from->bytes);
    add_readings(arena, into, from);
}

void tt_file_use_add(tt_file_use *into, const tt_file_use *from)
{
    into->calls = tt_sum(into->calls, from->calls);
    into->bytes_read = tt_sum(into->bytes_read, from->bytes_read);
    into->bytes_written = tt_sum(into->bytes_written, from->bytes_written);
    into->time = tt_sum(into->time, from->time);
}

int64_t tt_row_overhead(const tt_profile *profile, const tt_row *row)
{
    int64_t probed = row->readings.count > 0 ? profile->probed_pair_cost_ps : 0;
    tt_int128 picoseconds = (tt_int128)row->starts * tt_max(profile->pair_cost_ps, probed);
    return picoseconds <= INT64_MAX ? (int64_t)picoseconds / 1000 : tt_clamp128(picoseconds / 1000);
}

static bool lies_under_its_name(const tt_profile *profile, const bool *has_row, int64_t region)
{
    const tt_region *regions = profile->regions.items;
    for (int64_t above = regions[region].parent; above != TT_NONE; above = regions[above].parent) {
        if (has_row[above] && strcmp(regions[above].name, regions[region].name) == 0) {
            return true;
        }
    }
    return false;
}

tt_rows tt_rows_by_name(tt_arena *arena, const tt_profile *profile, const tt_thread_profile *thread)
{
    tt_rows rows = {0};
    TT_RESERVE(arena, &rows, thread->rows.count);
    tt_arena scratch = tt_arena_scratch(arena);
    tt_paths names = {0};
    TT_RESERVE(&scratch, &names.list, thread->rows.count);
    bool *has_row = TT_NEW(&scratch, bool, profile->regions.count);
    TT_EACH (const tt_row, row, thread->rows) {
        has_row[row->region] = true;
    }
    TT_EACH (const tt_row, row, thread->rows) {
        tt_row added = *row;
        int64_t index = tt_paths_add(&scratch, &names, TT_NONE, profile->regions.items[row->region].name);
        if (index == rows.count) {
            TT_PUSH(arena, &rows)->region = row->region;
        } else if (lies_under_its_name(profile, has_row, row->region)) {
            added = (tt_row){.starts = row->starts,
                             .stops = row->stops,
                             .calls = row->calls,
                             .recursive = row->calls,
                             .self = row->self};
        }
        tt_row_add(arena, &rows.items[index], &added);
    }
    tt_arena_free(&scratch);
    return rows;
}

const char *tt_short_name(tt_arena *arena, const char *name)
{
    size_t kept = tt_text_fit(name, COLUMNS_OF_A_NAME);
    if (!name[kept]) {
        return name;
    }
    tt_out out = tt_out_to_memory(arena);
    tt_out_bytes(&out, name, kept);
    tt_out_text(&out, "...");
    return tt_out_string(&out);
}

const char *tt_spoken_name(tt_arena *arena, const char *name)
{
    if (!strstr(name, "  ")) {
        return tt_short_name(arena, name);
    }
    char *spoken = tt_copy_text(arena, name);
    char *end = spoken;
    for (const char *at = spoken; *at; at++) {
        if (at[0] != ' ' || at[1] != ' ') {
            *end++ = *at;
        }
    }
    *end = '\0';
    return tt_short_name(arena, spoken);
}

const char *tt_join_path(tt_arena *arena, const void *regions, size_t stride, int64_t region)
{
    const char *names[NAMES_IN_A_PATH];
    int count = 0;
    while (region != TT_NONE && count < NAMES_IN_A_PATH) {
        tt_region head;
        memcpy(&head, (const char *)regions + (size_t)region * stride, offsetof(tt_region, kind));
        names[count++] = head.name;
        region = head.parent;
    }
    tt_out out = tt_out_to_memory(arena);
    tt_out_text(&out, region == TT_NONE ? "" : "... > ");
    while (count > 0) {
        tt_out_text(&out, tt_spoken_name(arena, names[--count]));
        tt_out_text(&out, count > 0 ? " > " : "");
    }
    return tt_out_string(&out);
}

const char *tt_profile_path(tt_arena *arena, const tt_profile *profile, int64_t region)
{
    return tt_join_path(arena, profile->regions.items, sizeof(tt_region), region);
}

int64_t tt_innermost_open(const tt_thread_profile *thread, int64_t *open_for)
{
    /* Open rows form one path, and a child's region comes after its parent's. */
    int64_t innermost = TT_NONE;
    TT_EACH (const tt_row, row, thread->rows) {
        if (row->open && row->region > innermost) {
            innermost = row->region;
            *open_for = row->unstopped;
        }
    }
    return innermost;
}

const char *tt_ending_text(tt_arena *arena, const tt_profile *profile)
{
    static const char *const signals[] = {
        "signal 0", "SIGHUP",    "SIGINT",  "SIGQUIT",      "SIGILL",    "SIGTRAP",
        "SIGABRT",  "SIGBUS",    "SIGFPE",  "SIGKILL",      "SIGUSR1",   "SIGSEGV",
        "SIGUSR2",  "SIGPIPE",   "SIGALRM", "SIGTERM",      "SIGSTKFLT", [24] = "SIGXCPU",
        "SIGXFSZ",  "SIGVTALRM", "SIGPROF", [29] = "SIGIO", "SIGPWR",    "SIGSYS"};
    if (profile->ending == TT_ENDING_SNAPSHOT) {
        return TT_SNAPSHOT_TEXT;
    }
    if (profile->ending == TT_ENDING_ABORT) {
        return "MPI_Abort or a fatal MPI error";
    }
    if (profile->signal < TT_COUNT_OF(signals) && signals[profile->signal]) {
        return signals[profile->signal];
    }
    tt_out out = tt_out_to_memory(arena);
    tt_out_text(&out, "signal ");
    tt_out_integer(&out, profile->signal);
    return tt_out_string(&out);
}

static int64_t blocking_calls(const tt_profile *profile)
{
    int64_t calls = 0;
    TT_EACH (const tt_thread_profile, thread, profile->threads) {
        TT_EACH (const tt_row, row, thread->rows) {
            calls = tt_sum(calls, tt_may_wait(profile->regions.items[row->region].kind) ? row->calls : 0);
        }
    }
    return calls;
}

/* MPI spins while it waits. If a rank sleeps through its work, it is that spinning which queues, and that
 * holds up the others only for a moment in each call. */
int64_t tt_starved_time(const tt_profile *profile, int64_t elapsed, int64_t in_mpi)
{
    static const double moment_ns = 200e3;
    const tt_scheduling *seen = profile->scheduling;
    if (!seen) {
        return 0;
    }
    int64_t total = tt_sum(tt_sum(seen->running, seen->queued), seen->asleep);
    int64_t queued = tt_min(tt_round(tt_ratio(seen->queued, total) * (double)elapsed),
                            tt_max(seen->queued - profile->paused, 0)); /* it may all have been in a pause */
    int64_t asleep = tt_round(tt_ratio(seen->asleep, total) * (double)elapsed);
    if (!profile->mpi_wrapped && profile->run.ranks > 1) {
        in_mpi = elapsed / 2; /* not known */
    }
    double awake_in_work = tt_ratio(tt_max(elapsed - in_mpi - asleep, 0), elapsed - in_mpi);
    int64_t in_work = tt_max(tt_round((double)queued * awake_in_work), queued - in_mpi);
    return tt_min(tt_sum(in_work, tt_round(moment_ns * (double)blocking_calls(profile))), queued);
}

uint64_t tt_step_key(int64_t step)
{
    return (uint64_t)step * TT_GOLDEN_RATIO;
}

tt_fact *tt_find_fact(const tt_facts *facts, const char *key)
{
    TT_EACH (tt_fact, fact, *facts) {
        if (strcmp(fact->key, key) == 0) {
            return fact;
        }
    }
    return NULL;
}

uint64_t tt_component_key(const tt_profile *profile)
{
    const tt_job_member *job = profile->job;
    return *job->component ? tt_hash_text(job->component)
                           : tt_hash_pair(tt_hash_text(profile->run.program), (uint64_t)job->program_bytes);
}
