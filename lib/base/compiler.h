/* The compiler extensions that ticktree relies on, and arithmetic that cannot overflow. */
#ifndef TT_BASE_COMPILER_H
#define TT_BASE_COMPILER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Exported for ticktree's own libraries (drop-ins, wrappers). Not public: it may change in any release. */
#define TT_SHARED __attribute__((visibility("default")))
/* For variables, so that code in the library reaches them without going through the GOT. */
#define TT_HIDDEN __attribute__((visibility("hidden")))

#define TT_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define TT_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define TT_INLINE static inline __attribute__((always_inline, unused))
#define TT_NOINLINE __attribute__((noinline))
#define TT_PRINTF(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#define TT_COUNT_OF(array) ((int64_t)(sizeof(array) / sizeof((array)[0])))
#define TT_CACHE_LINE 64

/* TT_TLS_MODEL comes from the build option TICKTREE_TLS_MODEL. */
#define TT_THREAD_LOCAL _Thread_local __attribute__((tls_model(TT_TLS_MODEL)))

__extension__ typedef __int128 tt_int128;
__extension__ typedef unsigned __int128 tt_uint128;

TT_INLINE int64_t tt_min(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

TT_INLINE int64_t tt_max(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

/* -1, 0 or 1, for qsort. */
#define TT_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

TT_INLINE int64_t tt_clamp128(tt_int128 value)
{
    if (value > INT64_MAX) {
        return INT64_MAX;
    }
    return value < -INT64_MAX ? -INT64_MAX : (int64_t)value;
}

/* A sum that saturates: files are input, and may hold any numbers. */
TT_INLINE int64_t tt_sum(int64_t a, int64_t b)
{
    int64_t sum = 0;
    if (TT_UNLIKELY(__builtin_add_overflow(a, b, &sum) || sum == INT64_MIN)) {
        return a > 0 ? INT64_MAX : -INT64_MAX;
    }
    return sum;
}

/* The nearest integer, saturating; 0 for NaN. */
TT_INLINE int64_t tt_round(double value)
{
    if (TT_LIKELY(__builtin_fabs(value) < 9.2e18)) {
        return (int64_t)(value + __builtin_copysign(0.5, value));
    }
    if (value > 0) {
        return INT64_MAX;
    }
    return value < 0 ? -INT64_MAX : 0;
}

/* part / whole, and 0 of nothing: the host program may trap division by zero. */
TT_INLINE double tt_ratio(int64_t part, int64_t whole)
{
    return whole == 0 ? 0 : (double)part / (double)whole;
}

#endif
