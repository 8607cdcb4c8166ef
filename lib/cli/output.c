#include "cli/output.h"

#include "base/file.h"
#include "base/message.h"
#include "cli/commands.h"

#include <langinfo.h>
#include <locale.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/ioctl.h>
#include <unistd.h>

bool tt_is_standard_output(const char *path)
{
    return !path || strcmp(path, "-") == 0;
}

int tt_emit(const char *path, void (*write)(tt_out *, const void *), const void *context)
{
    bool standard = tt_is_standard_output(path);
    int error = standard ? tt_write_to(STDOUT_FILENO, write, context) : tt_replace_file(path, write, context);
    if (error) {
        tt_say("cannot write to %s: %s", standard ? "standard output" : path, strerror(error));
    }
    return error ? TT_EXIT_ERROR : TT_EXIT_OK;
}

int tt_format_for_file(const char *path, const char *const *words)
{
    const char *ending = path ? strrchr(path, '.') : NULL;
    for (int format = 0; ending && words[format]; format++) {
        if (strcasecmp(ending + 1, words[format]) == 0) {
            return format;
        }
    }
    return 0;
}

static void write_text(tt_out *out, const void *text)
{
    tt_out_text(out, text);
}

int tt_print(const char *text)
{
    return tt_emit(NULL, write_text, text);
}

bool tt_is_terminal(int descriptor)
{
    const char *kind = getenv("TERM");
    return isatty(descriptor) && !(kind && strcmp(kind, "dumb") == 0);
}

bool tt_is_for_terminal(const char *path)
{
    return tt_is_standard_output(path) && tt_is_terminal(STDOUT_FILENO);
}

static bool terminal_takes_utf8(void)
{
    locale_t users = newlocale(LC_CTYPE_MASK, "", (locale_t)0);
    if (!users) {
        return false;
    }
    bool utf8 = strcmp(nl_langinfo_l(CODESET, users), "UTF-8") == 0;
    freelocale(users);
    return utf8;
}

tt_style tt_style_for(const char *path)
{
    if (!tt_is_for_terminal(path)) {
        return (tt_style){0};
    }
    const char *no_colour = getenv("NO_COLOR");
    struct winsize window = {0};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &window);
    return (tt_style){
        .bars = true,
        .unicode = terminal_takes_utf8(),
        .colour = !no_colour || !*no_colour,
        .columns = window.ws_col,
    };
}
