/* The process's sizes, as the fork gives them. */
#include "dropin/perfmod/fork.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* The fields of /proc/self/statm. */
enum {
    SIZE,
    RESIDENT,
    SHARED,
    TEXT,
    UNUSED,
    DATA,
    FIELD_COUNT
};

static bool read_kibibytes(const char *caller, long long *sizes)
{
    int saved_errno = errno;
    char line[256] = "";
    int file = tt_open("/proc/self/statm", O_RDONLY);
    bool is_read = file >= 0 && read(file, line, sizeof line - 1) > 0;
    if (file >= 0) {
        close(file);
    }
    char *at = line;
    for (int field = 0; field < FIELD_COUNT; field++) {
        sizes[field] = strtoll(at, &at, 10) * (sysconf(_SC_PAGESIZE) / 1024);
    }
    errno = saved_errno;
    if (!is_read) {
        tt_gptl_fail("%s: /proc/self/statm cannot be read", caller);
    }
    return is_read;
}

int GPTLget_memusage64(long long *size, long long *rss, long long *share, long long *text,
                       long long *datastack)
{
    long long sizes[FIELD_COUNT];
    if (!tt_gptl_require_arguments(__func__, size && rss && share && text && datastack) ||
        !read_kibibytes(__func__, sizes)) {
        return -1;
    }
    *size = sizes[SIZE];
    *rss = sizes[RESIDENT];
    *share = sizes[SHARED];
    *text = sizes[TEXT];
    *datastack = sizes[DATA];
    return 0;
}

int GPTLget_memusage(int *size, int *rss, int *share, int *text, int *datastack)
{
    long long sizes[FIELD_COUNT];
    if (!tt_gptl_require_arguments(__func__, size && rss && share && text && datastack) ||
        !read_kibibytes(__func__, sizes)) {
        return -1;
    }
    *size = (int)tt_min(sizes[SIZE], INT_MAX);
    *rss = (int)tt_min(sizes[RESIDENT], INT_MAX);
    *share = (int)tt_min(sizes[SHARED], INT_MAX);
    *text = (int)tt_min(sizes[TEXT], INT_MAX);
    *datastack = (int)tt_min(sizes[DATA], INT_MAX);
    return 0;
}

typedef struct {
    const char *label;
    long long sizes[FIELD_COUNT];
} usage;

/* Through stdio, to keep its place among the program's own lines. */
static void print_usage(tt_arena *arena, void *context)
{
    const usage *now = context;
    puts(tt_format(arena, "%s sysmem size=%.1f MB rss=%.1f MB share=%.1f MB text=%.1f MB datastack=%.1f MB",
                   now->label, tt_ratio(now->sizes[SIZE], 1024), tt_ratio(now->sizes[RESIDENT], 1024),
                   tt_ratio(now->sizes[SHARED], 1024), tt_ratio(now->sizes[TEXT], 1024),
                   tt_ratio(now->sizes[DATA], 1024)));
}

int GPTLprint_memusage(const char *str)
{
    usage now = {.label = str};
    if (!tt_gptl_require_arguments(__func__, str) || !read_kibibytes(__func__, now.sizes)) {
        return -1;
    }
    return tt_run_in_scratch(print_usage, &now) ? 0 : tt_gptl_fail("GPTLprint_memusage: out of memory");
}
