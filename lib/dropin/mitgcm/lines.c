/* Where the timers' lines go: through MITgcm's PRINT_MESSAGE, or else to Fortran's preconnected units. */
#include "dropin/mitgcm/mitgcm.h"

#include <errno.h>
#include <stdio.h>

typedef struct {
    const char *text;
    bool is_error;
    int thid;
} message;

static void deliver(tt_arena *arena, void *context)
{
    const message *line = context;
    const char *text = tt_printable(arena, line->text);
    if (ticktree_mitgcm_print) {
        ticktree_mitgcm_print(text, (int)strlen(text), line->is_error, line->thid);
        return;
    }
    /* MITgcm's prefix, without which the ranks and threads that share a unit could not be told apart. */
    tt_ensure_started();
    text = tt_format(arena, "(PID.TID %04d.%04d) %s", (int)tt_whoami()->rank, line->thid, text);
    tt_mitgcm_write_record(text, (int)strlen(text), line->is_error);
}

static void send(message line)
{
    tt_run_in_scratch(deliver, &line);
}

void tt_mitgcm_print_line(const char *line, int thid)
{
    send((message){line, false, thid});
}

void tt_mitgcm_warn(int thid, const char *format, ...)
{
    int saved_errno = errno;
    char text[1024] = "*** WARNING *** ticktree: ";
    size_t used = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text + used, sizeof text - used, format, arguments);
    va_end(arguments);
    send((message){text, true, thid});
    errno = saved_errno;
}
