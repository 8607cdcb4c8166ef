/* The fork's starts and stops, and the prefixes in front of their names. */
#include "dropin/perfmod/fork.h"

enum {
    LONGEST_PREFIX = 127,
    LONGEST_SUFFIX = 3,
    IDLE = TT_GPTL_UNINITIALISED | TT_GPTL_DISABLED
};

typedef struct {
    size_t length;
    unsigned era; /* a thread's prefix of an earlier era is void */
    char bytes[LONGEST_PREFIX + 1];
} name_prefix;

/* Room for a name that is too long, which the core then refuses. */
typedef struct {
    char bytes[2 * LONGEST_PREFIX + TICKTREE_MAX_NAME + 1 + LONGEST_SUFFIX + 1];
} name_buffer;

static name_prefix serial_prefix;
static TT_THREAD_LOCAL name_prefix thread_prefix;
static _Atomic int threads_with_prefix;
static unsigned era;

/* Weak, so that the program's own runtime answers, if it has one. */
extern int omp_in_parallel(void) __attribute__((weak));

bool tt_fork_is_in_parallel(void)
{
    return omp_in_parallel && omp_in_parallel();
}

TT_INLINE size_t thread_prefix_length(void)
{
    return thread_prefix.era == era ? thread_prefix.length : 0;
}

static int set_prefix(const char *text, size_t length)
{
    if (tt_gptl_is(IDLE)) {
        return 0;
    }
    if (!tt_gptl_require_arguments("GPTLprefix_set", text)) {
        return -1;
    }
    name_prefix *prefix = &serial_prefix;
    if (tt_fork_is_in_parallel()) {
        prefix = &thread_prefix;
        atomic_fetch_add(&threads_with_prefix, (length > 0) - (thread_prefix_length() > 0));
    }
    prefix->era = era;
    prefix->length = (size_t)tt_min((int64_t)length, LONGEST_PREFIX);
    memcpy(prefix->bytes, text, prefix->length);
    return 0;
}

void tt_fork_forget_prefixes(void)
{
    serial_prefix.length = 0;
    atomic_store(&threads_with_prefix, 0);
    era++;
}

TT_INLINE size_t counted_length(const char *text, int length)
{
    return text && length > 0 ? tt_fortran_name_length(text, (size_t)length) : 0;
}

int GPTLprefix_set(const char *prefix)
{
    return set_prefix(prefix, tt_c_name_length(prefix));
}

int GPTLprefix_setf(const char *prefix, int len)
{
    return set_prefix(prefix, counted_length(prefix, len));
}

int GPTLprefix_unset(void)
{
    return set_prefix("", 0);
}

TT_INLINE bool has_prefixes(void)
{
    return serial_prefix.length > 0 || TT_PEEK(threads_with_prefix) > 0;
}

/* Prefixes are mostly two or three bytes, for which a call of memcpy costs more than the copying. */
TT_INLINE char *put_prefix(char *at, const name_prefix *prefix, size_t length)
{
    memcpy(at, prefix->bytes, 16);
    if (TT_UNLIKELY(length > 16)) {
        memcpy(at, prefix->bytes, length);
    }
    return at + length;
}

/* Returns the full name's length. It is terminated. */
TT_INLINE size_t compose(name_buffer *full, const char *name, size_t length, const char *suffix)
{
    char *at = put_prefix(full->bytes, &serial_prefix, serial_prefix.length);
    if (TT_UNLIKELY(TT_PEEK(threads_with_prefix) > 0)) {
        at = put_prefix(at, &thread_prefix, thread_prefix_length());
    }
    length = length > TICKTREE_MAX_NAME ? TICKTREE_MAX_NAME + 1 : length;
    memcpy(at, name ? name : "", length);
    at += length;
    while (*suffix) {
        *at++ = *suffix++;
    }
    *at = '\0';
    return (size_t)(at - full->bytes);
}

static TT_NOINLINE int start_composed(const char *name, size_t length, const char *suffix)
{
    name_buffer full;
    return tt_gptl_start_within_limit(full.bytes, compose(&full, name, length, suffix));
}

static TT_NOINLINE int stop_composed(const char *name, size_t length, const char *suffix)
{
    name_buffer full;
    length = compose(&full, name, length, suffix);
    return tt_gptl_result(tt_stop(full.bytes, length), "GPTLstop", full.bytes, length);
}

int tt_fork_start(const char *name, size_t length, const char *suffix)
{
    if (tt_gptl_is(IDLE)) {
        return 0;
    }
    if (*suffix || has_prefixes()) {
        return start_composed(name, length, suffix);
    }
    if (tt_gptl_is(TT_GPTL_LIMITS_DEPTH | TT_GPTL_READS_PROBES)) {
        return tt_gptl_start_within_limit(name, length);
    }
    return tt_gptl_result(tt_start_gptl_n(name, length), "GPTLstart", name, length);
}

int tt_fork_stop(const char *name, size_t length, const char *suffix)
{
    if (tt_gptl_is(IDLE)) {
        return 0;
    }
    if (*suffix || has_prefixes()) {
        return stop_composed(name, length, suffix);
    }
    return tt_gptl_result(tt_stop(name, length), "GPTLstop", name, length);
}

int tt_fork_add(const char *name, size_t length, const char *suffix, double seconds, int calls)
{
    if (tt_gptl_is(IDLE) || tt_gptl_is_too_deep()) {
        return 0;
    }
    name_buffer full;
    length = compose(&full, name, length, suffix);
    if (!__builtin_isgreaterequal(seconds, 0)) {
        return tt_gptl_fail_on_timer("GPTLstartstop_vals", full.bytes, length,
                                     "the time is negative or not a number");
    }
    int status = tt_add(full.bytes, seconds, (int)tt_max(calls, 0), TT_FRONT_END_GPTL);
    return tt_gptl_result(status, "GPTLstartstop_vals", full.bytes, length);
}

tt_totals tt_gptl_query(int thread, const char *name)
{
    name_buffer full;
    return tt_query(TT_FRONT_END_GPTL, thread, full.bytes, compose(&full, name, strlen(name), ""));
}

int GPTLstart(const char *name)
{
    return tt_fork_start(name, tt_c_name_length(name), "");
}

int GPTLstop(const char *name)
{
    return tt_fork_stop(name, tt_c_name_length(name), "");
}

int GPTLstartf(const char *name, int len)
{
    return tt_fork_start(name, counted_length(name, len), "");
}

int GPTLstopf(const char *name, int len)
{
    return tt_fork_stop(name, counted_length(name, len), "");
}

int tt_gptl_start_padded(const char *name, size_t length)
{
    return tt_fork_start(name, tt_fortran_name_length(name, length), "");
}

int tt_gptl_stop_padded(const char *name, size_t length)
{
    return tt_fork_stop(name, tt_fortran_name_length(name, length), "");
}

/* A handle could save nothing: the core's guess spares the look-up. */
int GPTLstart_handle(const char *name, void **handle)
{
    (void)handle;
    return GPTLstart(name);
}

int GPTLstop_handle(const char *name, void **handle)
{
    (void)handle;
    return GPTLstop(name);
}

int GPTLstartf_handle(const char *name, int len, void **handle)
{
    (void)handle;
    return GPTLstartf(name, len);
}

int GPTLstopf_handle(const char *name, int len, void **handle)
{
    (void)handle;
    return GPTLstopf(name, len);
}

int GPTLstartstop_vals(const char *name, double seconds, int count)
{
    return tt_fork_add(name, tt_c_name_length(name), "", seconds, count);
}

int GPTLstartstop_valsf(const char *name, int len, double seconds, int count)
{
    return tt_fork_add(name, counted_length(name, len), "", seconds, count);
}
