/* perf_mod's life cycle, detail level and counted disabling. */
#include "dropin/perfmod/module.h"

#include "dropin/perfmod/driver.h"
#include "dropin/perfmod/fork.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

/* Only serial code changes these. */
static tt_perfmod_settings settings;
static bool is_initialised;
static bool is_on;
static int64_t disables;
static int64_t detail;
static char suffix[4]; /* "_NN" with profile_add_detail */

const tt_perfmod_settings *tt_perfmod_settings_in_force(void)
{
    return &settings;
}

static void set_detail(int64_t level)
{
    detail = level;
    if (!settings.add_detail || level > 99) {
        suffix[0] = '\0';
    } else if (level < 0) {
        memcpy(suffix, "_**", sizeof suffix); /* as Fortran writes what does not fit */
    } else {
        memcpy(suffix, (char[]){'_', (char)('0' + level / 10), (char)('0' + level % 10), '\0'},
               sizeof suffix);
    }
}

static void count_events(void)
{
    bool has_any = false;
    for (int i = 0; i < TT_PERFMOD_COUNTERS; i++) {
        has_any |= settings.counters[i][0] != '\0';
    }
    if (!has_any) {
        stpcpy(settings.counters[0], "PAPI_FP_OPS");
    }
    for (int i = 0; i < TT_PERFMOD_COUNTERS; i++) {
        int code = 0;
        if (settings.counters[i][0] && GPTLevent_name_to_code(settings.counters[i], &code) == 0) {
            GPTLsetoption(code, 1);
        }
    }
}

static void begin_timing(int max_threads)
{
    GPTLsetoption(GPTLdopr_quotes, 1);
    GPTLsetoption(GPTLdepthlimit, settings.depth_limit);
    if (max_threads > 0) {
        GPTLsetoption(GPTLmaxthreads, max_threads);
    }
    if (settings.papi_enable) {
        count_events();
    }
    GPTLinitialize();
    is_initialised = true;
    is_on = true;
    disables = 0;
    set_detail(0);
}

typedef struct {
    const char *path;
    char *text;
    size_t size;
} log_request;

static void fill_log(tt_arena *arena, void *context)
{
    const log_request *log = context;
    tt_out lines = tt_out_to_memory(arena);
    tt_out_printf(&lines, " (t_initf) Read in prof_inparm namelist from: %.1000s\n",
                  tt_printable(arena, log->path));
    if (!settings.is_from_file) {
        tt_out_printf(&lines, " (t_initf) %s, so these are the defaults\n",
                      access(log->path, F_OK) == 0 ? "It gave no setting of prof_inparm"
                                                   : "There is no such file");
    }
    tt_perfmod_describe(&lines, &settings);
    snprintf(log->text, log->size, "%s", tt_out_string(&lines));
}

void tt_perfmod_init(const char *path, tt_optional_comm comm, int max_threads, char *log, size_t log_size)
{
    log[0] = '\0';
    int saved_errno = errno;
    tt_perfmod_group group = comm.is_present ? tt_group_join(comm) : (tt_perfmod_group){.ranks = 1};
    if (group.rank == 0) {
        settings = tt_perfmod_read_settings(path, group.has_mpi || tt_gptl_world_rank() <= 0);
    }
    tt_group_broadcast(&group, &settings, sizeof settings);
    if (!settings.disable) {
        begin_timing(max_threads);
        tt_group_offer(&group);
    }
    if (group.rank == 0) {
        tt_run_in_scratch(fill_log, &(log_request){path, log, log_size});
    }
    tt_group_leave(&group);
    errno = saved_errno;
}

void tt_perfmod_finalize(void)
{
    if (is_initialised) {
        tt_perfmod_supply_components(&(tt_perfmod_group){.ranks = 1});
        GPTLfinalize();
    }
    is_initialised = false;
    is_on = false;
}

static TT_NOINLINE void start_step(const char *name, size_t length)
{
    tt_perfmod_supply_step(&settings, suffix);
    tt_fork_start(name, length, suffix);
}

void tt_perfmod_start(const char *name, size_t length)
{
    if (!is_on) {
        return;
    }
    length = tt_fortran_name_length(name, length);
    if (TT_UNLIKELY(length == strlen(TT_PERFMOD_STEP) && memcmp(name, TT_PERFMOD_STEP, length) == 0)) {
        start_step(name, length);
    } else {
        tt_fork_start(name, length, suffix);
    }
}

void tt_perfmod_stop(const char *name, size_t length)
{
    if (is_on) {
        tt_fork_stop(name, tt_fortran_name_length(name, length), suffix);
    }
}

void tt_perfmod_add(const char *name, size_t length, double seconds, int calls)
{
    if (is_on) {
        tt_fork_add(name, tt_fortran_name_length(name, length), suffix,
                    __builtin_isless(seconds, 0) ? 0 : seconds, calls);
    }
}

static bool may_steer(void)
{
    return is_initialised && !tt_fork_is_in_parallel();
}

void tt_perfmod_disable(void)
{
    if (may_steer() && disables++ == 0) {
        is_on = false;
        GPTLdisable();
    }
}

void tt_perfmod_enable(void)
{
    if (may_steer() && disables > 0 && --disables == 0) {
        is_on = true;
        GPTLenable();
    }
}

void tt_perfmod_adjust_detail(int adjustment)
{
    if (!may_steer()) {
        return;
    }
    bool was_within = detail <= settings.detail_limit;
    set_detail(detail + adjustment);
    bool is_within = detail <= settings.detail_limit;
    if (was_within && !is_within) {
        tt_perfmod_disable();
    } else if (is_within && !was_within) {
        tt_perfmod_enable();
    }
}

void tt_perfmod_barrier(const char *name, size_t length, tt_optional_comm comm)
{
    if (!settings.barrier || !is_on || tt_fork_is_in_parallel()) {
        return;
    }
    bool is_timed = tt_fortran_name_length(name, length) > 0;
    if (is_timed) {
        tt_perfmod_start(name, length);
    }
    tt_perfmod_mpi_barrier(comm);
    if (is_timed) {
        tt_perfmod_stop(name, length);
    }
}

bool tt_perfmod_is_initialised(void)
{
    return is_initialised;
}

bool tt_perfmod_is_on(void)
{
    return is_on;
}

bool tt_perfmod_has_barriers(void)
{
    return settings.barrier;
}

bool tt_perfmod_has_single_file(void)
{
    return settings.single_file;
}
