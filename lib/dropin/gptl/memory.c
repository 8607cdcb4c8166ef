/* The process's memory and resource use, on request and as it grows. */
#include "dropin/gptl/gptl8.h"
#include "dropin/gptl/state.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

static double mebibytes(int64_t bytes)
{
    return tt_ratio(bytes, 1 << 20);
}

int GPTLget_memusage(float *rss)
{
    if (!tt_gptl_require_arguments(__func__, rss)) {
        return -1;
    }
    *rss = (float)mebibytes(tt_peak_resident_bytes());
    return 0;
}

int GPTLget_procsiz(float *procsiz, float *rss)
{
    if (!tt_gptl_require_arguments(__func__, procsiz && rss)) {
        return -1;
    }
    int64_t values[TT_SLOT_COUNT];
    if (!(tt_probes_read(TT_PROBE_MEMORY, values) & 1U << TT_SLOT_RESIDENT)) {
        return tt_gptl_fail("GPTLget_procsiz: /proc/self/status cannot be read");
    }
    *procsiz = (float)mebibytes(values[TT_SLOT_VIRTUAL]);
    *rss = (float)mebibytes(values[TT_SLOT_RESIDENT]);
    return 0;
}

/* These two go through stdio, to keep their place among the program's own lines. */
static void print_memory(tt_arena *arena, void *label)
{
    puts(tt_format(arena, "GPTLprint_memusage: %s rss=%f MB", *(const char **)label,
                   mebibytes(tt_peak_resident_bytes())));
}

static void print_usage(tt_arena *arena, void *label)
{
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
    puts(tt_format(arena,
                   "GPTLprint_rusage: %s usr=%f s sys=%f s rss=%f MB minor_faults=%ld major_faults=%ld "
                   "switches=%ld",
                   *(const char **)label, tt_timeval_seconds(usage.ru_utime),
                   tt_timeval_seconds(usage.ru_stime), mebibytes(tt_peak_resident_bytes()), usage.ru_minflt,
                   usage.ru_majflt, usage.ru_nvcsw + usage.ru_nivcsw));
}

static int print_labelled(const char *caller, void (*print)(tt_arena *, void *), const char *label)
{
    if (!tt_gptl_require_arguments(caller, label)) {
        return -1;
    }
    return tt_run_in_scratch(print, (void *)&label) ? 0 : tt_gptl_fail("%s: out of memory", caller);
}

int GPTLprint_memusage(const char *str)
{
    return print_labelled(__func__, print_memory, str);
}

int GPTLprint_rusage(const char *str)
{
    return print_labelled(__func__, print_usage, str);
}

typedef struct {
    const char *moment;
    const char *name;
    int length;
    int64_t bytes;
} growth;

static void write_growth(tt_out *out, const void *context)
{
    const growth *seen = context;
    const char *name = tt_printable(out->arena, tt_format(out->arena, "%.*s", seen->length, seen->name));
    tt_out_printf(out, "%s %s RSS grew to %8.2f MB\n", seen->moment, name, mebibytes(seen->bytes));
}

/* Returns -1 while MPI is not running, or if the file cannot be opened. */
static int open_growth_file(void)
{
    static _Atomic bool was_begun;
    int rank = tt_gptl_world_rank();
    if (rank == TT_NONE) {
        return -1;
    }
    char path[32];
    snprintf(path, sizeof path, "procsiz.%06d", rank);
    int mode = atomic_exchange(&was_begun, true) ? O_APPEND : O_TRUNC;
    return tt_open(path, O_WRONLY | O_CREAT | mode);
}

void tt_gptl_report_growth(const char *moment, const char *name, size_t length)
{
    static _Atomic int64_t reported;
    if (!name || tt_openmp_is_worker() || !tt_ensure_started()) {
        return;
    }
    int64_t bytes = tt_peak_resident_bytes();
    if (bytes * 100 <= TT_PEEK(reported) * (100 + tt_gptl_option(GPTLmem_growth))) {
        return;
    }
    TT_SET(reported, bytes);
    int saved_errno = errno;
    int file = open_growth_file();
    growth seen = {moment, name, (int)tt_min((int64_t)length, TICKTREE_MAX_NAME), bytes};
    tt_write_to(file >= 0 ? file : STDERR_FILENO, write_growth, &seen);
    if (file >= 0) {
        close(file);
    }
    errno = saved_errno;
}
