/* What both generations of GPTL do alike. These leave errno alone. */
#ifndef TT_DROPIN_GPTL_SHARED_SERVICES_H
#define TT_DROPIN_GPTL_SHARED_SERVICES_H

#include "dropin/dropin.h"

#include <sys/time.h>

enum {
    TT_MESSAGES_SHOWN = 10 /* of each kind; the rest are only counted */
};

/* Writes `prefix` and the message to standard error, as one printable line. */
void tt_print_complaint(const char *prefix, const char *format, va_list arguments) TT_PRINTF(2, 0);

/* The message for a start or stop that failed, given the caller, the two values below and the name between
 * them. */
#define TT_TIMER_FAILED "%s: timer \"%.*s\": %s"

TT_INLINE int tt_quoted_length(size_t length)
{
    return length < 200 ? (int)length : 200;
}

const char *tt_timer_problem(int status);

/* Writes a report to `path` or, if that is null, to standard error. If the file cannot be written the
 * report goes there too, and the result is an errno value; else 0. With ticktree switched off it writes
 * nothing. */
int tt_deliver_report(const char *path, void (*write)(tt_out *, const void *), const void *context);

/* The message for that failure, given the path and the cause. */
#define TT_UNDELIVERED "cannot write %.500s: %s; the report went to standard error"

double tt_timeval_seconds(struct timeval time);

/* Seconds of wall time from an arbitrary origin, and of the process's user and system time. */
void tt_stamp(double *wall, double *user, double *system);

/* Starts counting an event. Returns its slot, or TT_NONE if this machine cannot count it. */
int tt_try_counter(const char *event);

/* A null name is left for the core to refuse. */
TT_INLINE size_t tt_c_name_length(const char *name)
{
    return name ? strlen(name) : 0;
}

/* The length of a Fortran name without trailing blanks, and without the char(0) that may end it. */
TT_INLINE size_t tt_fortran_name_length(const char *name, size_t length)
{
    length = tt_trimmed_length(name, length);
    if (TT_UNLIKELY(length > 0 && name[length - 1] == '\0')) {
        return tt_trimmed_length(name, strnlen(name, length));
    }
    return length;
}

#endif
