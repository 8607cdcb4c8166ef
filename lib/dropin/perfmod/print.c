/* t_prf: which rank writes what, and to which file. */
#include "dropin/gptl/summary.h"
#include "dropin/gptl_shared/view.h"
#include "dropin/perfmod/driver.h"
#include "dropin/perfmod/fork.h"
#include "dropin/perfmod/module.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#define OWN_TIMER "t_prf"

enum {
    PATH_SIZE = PATH_MAX + 16, /* one that is cut to this is still refused */
    HEADING_SIZE = 160
};

static int given_or(int argument, int setting)
{
    return argument == TT_PERFMOD_ABSENT ? setting : argument;
}

static bool writes_own_report(int rank, const tt_print_arguments *arguments)
{
    const tt_perfmod_settings *settings = tt_perfmod_settings_in_force();
    int count = given_or(arguments->num_outpe, settings->outpe_num);
    int64_t stride = tt_max(given_or(arguments->stride_outpe, settings->outpe_stride), 1);
    return given_or(arguments->output_thispe, rank % stride == 0 && (count < 0 || rank / stride < count));
}

static void write_statistics_alone(tt_arena *arena, void *path)
{
    tt_gptl_summary summary = {*tt_gptl_events(), .ranks = 1};
    tt_gptl_summary_fill(arena, &summary);
    tt_gptl_check_delivery(OWN_TIMER, path, tt_gptl_deliver(path, tt_gptl_summary_write, &summary));
}

static void write_statistics(const tt_perfmod_group *group, char *path)
{
    char heading[HEADING_SIZE];
    snprintf(heading, sizeof heading, "\n***** GLOBAL STATISTICS (%6d MPI TASKS) *****\n\n", group->ranks);
    tt_fork_set_heading(heading);
    if (group->has_mpi) {
        tt_gptl_summary_fortran(group->comm, path);
    } else {
        tt_run_in_scratch(write_statistics_alone, path);
    }
    tt_fork_set_heading(NULL);
}

/* In Fortran's format E20.10, whose digits all follow the point. */
static void describe_overhead(tt_arena *arena, void *line)
{
    tt_timer_view view = tt_view_timers(arena, TT_FRONT_END_GPTL, 1);
    int64_t overhead = tt_thread_overhead(&view, 0);
    const char *text = tt_format(arena, "%.9e", tt_in_seconds(overhead));
    long exponent = overhead > 0 ? strtol(strchr(text, 'e') + 1, NULL, 10) + 1 : 0;
    snprintf(line, HEADING_SIZE / 2, "** TIMING OVERHEAD     0.%c%.9sE%+03d SECONDS *\n", text[0], text + 2,
             (int)exponent);
}

static void write_own_report(const tt_perfmod_group *group, const char *path)
{
    char overhead[HEADING_SIZE / 2] = "";
    if (tt_perfmod_settings_in_force()->ovhd_measurement && tt_ensure_started()) {
        tt_run_in_scratch(describe_overhead, overhead);
    }
    char heading[HEADING_SIZE];
    snprintf(heading, sizeof heading, "\n************ PROCESS %6d (%6d) ************\n%s\n", group->rank,
             (int)tt_max(tt_gptl_world_rank(), 0), overhead);
    tt_fork_set_heading(heading);
    GPTLpr_file(path);
    tt_fork_set_heading(NULL);
}

static void write_nothing(tt_out *out, const void *unused)
{
    (void)out;
    (void)unused;
}

static void write_single_file(const tt_perfmod_group *group, const char *name, bool has_statistics,
                              bool has_own_report)
{
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s", *name ? name : "timing_all");
    if (has_statistics) {
        write_statistics(group, path);
    } else if (group->rank == 0) {
        tt_gptl_deliver(path, write_nothing, NULL);
    }
    GPTLprint_mode_set(GPTLprint_append);
    tt_group_await_turn(group);
    if (has_own_report) {
        write_own_report(group, path);
    }
    tt_group_end_turn(group);
}

static void write_separate_files(const tt_perfmod_group *group, const char *name, bool has_statistics,
                                 bool has_own_report)
{
    const char *base = *name ? name : "timing";
    char path[PATH_SIZE];
    if (has_statistics) {
        snprintf(path, sizeof path, "%.*s_stats", PATH_MAX, base);
        write_statistics(group, path);
    }
    if (has_own_report) {
        int digits = snprintf(path, sizeof path, "%d", group->ranks - 1);
        snprintf(path, sizeof path, "%.*s.%0*d", PATH_MAX, base, digits, group->rank);
        write_own_report(group, path);
    }
}

void tt_perfmod_print(const char *path, tt_optional_comm comm, const tt_print_arguments *arguments)
{
    if (!tt_perfmod_is_initialised()) {
        return;
    }
    int saved_errno = errno;
    int saved_mode = GPTLprint_mode_query();
    const tt_perfmod_settings *settings = tt_perfmod_settings_in_force();
    tt_perfmod_start(OWN_TIMER, strlen(OWN_TIMER));
    tt_perfmod_group group = tt_group_join(comm);
    tt_group_offer(&group);
    tt_perfmod_supply_components(&group);

    bool has_statistics = given_or(arguments->global_stats, settings->global_stats);
    bool has_own_report = writes_own_report(group.rank, arguments);
    GPTLprint_mode_set(GPTLprint_write);
    if (given_or(arguments->single_file, settings->single_file)) {
        write_single_file(&group, path, has_statistics, has_own_report);
    } else {
        write_separate_files(&group, path, has_statistics, has_own_report);
    }
    GPTLprint_mode_set(saved_mode);
    tt_group_leave(&group);
    tt_perfmod_stop(OWN_TIMER, strlen(OWN_TIMER));
    errno = saved_errno;
}
