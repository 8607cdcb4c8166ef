/* The fork's side of gptl/generation.h, its switches, and where its reports go. */
#include "dropin/perfmod/fork.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

const tt_gptl_option_info tt_gptl_own_options[] = {
    [GPTLnarrowprint] = {"GPTLnarrowprint", 1, TT_GPTL_ANY_VALUE, false},
    [GPTLprofile_ovhd] = {"GPTLprofile_ovhd", 0, TT_GPTL_ANY_VALUE, false},
    [GPTLdopr_quotes] = {"GPTLdopr_quotes", 0, TT_GPTL_ANY_VALUE, false},
    [GPTLprint_mode] = {"GPTLprint_mode", GPTLprint_write, GPTLprint_write, GPTLprint_append, false},
};

const tt_gptl_ratio tt_gptl_own_ratios[] = {
    {GPTL_CI, "GPTL_CI", "CI", "PAPI_FP_OPS", NULL, "PAPI_LST_INS"},
    {GPTL_FPC, "GPTL_FPC", "Flop/Cyc", "PAPI_FP_OPS", NULL, "PAPI_TOT_CYC"},
    {GPTL_FPI, "GPTL_FPI", "Flop/Ins", "PAPI_FP_OPS", NULL, "PAPI_TOT_INS"},
    {0},
};

const bool tt_gptl_sums_finished_timers_only = true;

static int print_mode; /* 0 while the option holds */
static const char *heading;

unsigned tt_gptl_generation_detours(void)
{
    return 0;
}

void tt_gptl_end_generation(void)
{
    print_mode = 0;
    tt_fork_forget_prefixes();
}

bool tt_gptl_is_silenced(void)
{
    return false;
}

int GPTLsetutr(int option)
{
    if (!tt_gptl_require_uninitialised(__func__)) {
        return -1;
    }
    bool is_clock = option >= GPTLgettimeofday && option <= GPTLpapitime;
    return is_clock ? 0 : tt_gptl_fail("GPTLsetutr: there is no clock %d", option);
}

/* Unlike GPTL 8's, these do not pause ticktree. Models disable timing to hide detail in the midst of their
 * work, which must still count. */
int GPTLenable(void)
{
    atomic_fetch_and(&tt_gptl_detours, ~(unsigned)TT_GPTL_DISABLED);
    return 0;
}

int GPTLdisable(void)
{
    atomic_fetch_or(&tt_gptl_detours, TT_GPTL_DISABLED);
    return 0;
}

int GPTLquerycounters(const char *name, int t, long long *papicounters_out)
{
    int calls = 0;
    int is_on = 0;
    double seconds = 0;
    return GPTLquery(name, t, &calls, &is_on, &seconds, &seconds, &seconds, papicounters_out, INT_MAX);
}

int GPTLprint_mode_query(void)
{
    return print_mode ? print_mode : tt_gptl_option(GPTLprint_mode);
}

int GPTLprint_mode_set(int mode)
{
    print_mode = mode == GPTLprint_append ? GPTLprint_append : GPTLprint_write;
    return 0;
}

void tt_fork_set_heading(const char *text)
{
    heading = text;
}

typedef struct {
    void (*write)(tt_out *, const void *);
    const void *context;
} headed_report;

static void write_under_heading(tt_out *out, const void *context)
{
    const headed_report *report = context;
    tt_out_text(out, heading ? heading : "");
    report->write(out, report->context);
}

static int append(const char *path, const headed_report *report)
{
    int saved_errno = errno;
    int file = tt_open(path, O_WRONLY | O_CREAT | O_APPEND);
    int error = file < 0 ? errno : tt_write_to(file, write_under_heading, report);
    if (file >= 0 && close(file) != 0 && !error) {
        error = errno;
    }
    if (error) {
        tt_deliver_report(NULL, write_under_heading, report);
    }
    errno = saved_errno;
    return error;
}

int tt_gptl_deliver(const char *path, void (*write)(tt_out *, const void *), const void *context)
{
    headed_report report = {write, context};
    bool appends = GPTLprint_mode_query() == GPTLprint_append && tt_ensure_started();
    return appends ? append(path, &report) : tt_deliver_report(path, write_under_heading, &report);
}

void tt_fork_write_version(tt_out *out)
{
    tt_out_printf(out, "The GPTL of perf_mod, served by ticktree %s\n", ticktree_version());
}

int tt_fork_quotes_width(void)
{
    return tt_gptl_option(GPTLdopr_quotes) ? 2 : 0;
}

void tt_fork_write_name(tt_out *out, const char *name, int64_t width)
{
    tt_out_printf(out, tt_gptl_option(GPTLdopr_quotes) ? "\"%s\"" : "%s", name);
    tt_out_repeat(out, ' ', width - (int64_t)strlen(name));
}
