#include "dropin/gptl_shared/services.h"

#include <errno.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    LONGEST_MESSAGE = 1000
};

static void write_line(tt_out *out, const void *line)
{
    tt_out_text(out, tt_printable(out->arena, line));
    tt_out_char(out, '\n');
}

void tt_print_complaint(const char *prefix, const char *format, va_list arguments)
{
    int saved_errno = errno;
    char line[LONGEST_MESSAGE];
    char *rest = stpcpy(line, prefix);
    vsnprintf(rest, sizeof line - (size_t)(rest - line), format, arguments);
    tt_write_to(STDERR_FILENO, write_line, line);
    errno = saved_errno;
}

const char *tt_timer_problem(int status)
{
    switch (status) {
    case TICKTREE_ERROR_UNBALANCED:
        return "it is not running on this thread";
    case TICKTREE_ERROR_STATE:
        return "it is already running";
    default:
        return ticktree_status_text(status);
    }
}

int tt_deliver_report(const char *path, void (*write)(tt_out *, const void *), const void *context)
{
    if (!tt_ensure_started()) {
        return 0;
    }
    int saved_errno = errno;
    int error = path ? tt_replace_file(path, write, context) : tt_write_to(STDERR_FILENO, write, context);
    if (path && error) {
        tt_write_to(STDERR_FILENO, write, context);
    }
    errno = saved_errno;
    return error;
}

double tt_timeval_seconds(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

void tt_stamp(double *wall, double *user, double *system)
{
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
    tt_ensure_started();
    *wall = tt_ticks_to_seconds(tt_clock_read());
    *user = tt_timeval_seconds(usage.ru_utime);
    *system = tt_timeval_seconds(usage.ru_stime);
}

int tt_try_counter(const char *event)
{
    int saved_errno = errno;
    tt_ensure_options();
    tt_counters_request(event);
    int slot = tt_counter_slot(event);
    errno = saved_errno;
    return slot;
}
