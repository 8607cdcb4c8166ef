#include "base/message.h"

#include "base/file.h"
#include "base/text.h"

#include <errno.h>
#include <unistd.h>

typedef struct {
    const char *format;
    va_list *arguments;
} message;

static void write_line(tt_out *out, const char *text)
{
    tt_out_text(out, "ticktree: ");
    tt_out_text(out, tt_printable(out->arena, text));
    tt_out_char(out, '\n');
}

static void write_message(tt_out *out, const void *context)
{
    const message *said = context;
    tt_out text = tt_out_to_memory(out->arena);
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
    tt_out_vprintf(&text, said->format, *said->arguments); /* checked at the call of tt_say */
#pragma GCC diagnostic pop
    write_line(out, tt_out_string(&text));
}

void tt_say(const char *format, ...)
{
    int saved_errno = errno;
    va_list arguments;
    va_start(arguments, format);
    tt_write_to(STDERR_FILENO, write_message, &(message){format, &arguments});
    va_end(arguments);
    errno = saved_errno;
}

static void write_texts(tt_out *out, const void *texts)
{
    write_line(out, tt_join(out->arena, texts));
}

void tt_say_plainly(const char *const *texts)
{
    int saved_errno = errno;
    tt_write_to(STDERR_FILENO, write_texts, (const void *)texts);
    errno = saved_errno;
}
