/* Numbers for people: three digits and a unit. Async-signal-safe and free of the locale.
 * The result lasts to the end of the expression: tt_out_text(out, tt_duration(ns).text). */
#ifndef TT_BASE_UNITS_H
#define TT_BASE_UNITS_H

#include "base/arena.h"

typedef struct tt_figure {
    char text[32];
} tt_figure;

tt_figure tt_duration(int64_t nanoseconds); /* 812 ns, 1.50 us, 12.3 ms, 951 s, 27.8 h */
tt_figure tt_byte_size(int64_t bytes);      /* 512 B, -7.63 MiB */
tt_figure tt_count(int64_t count);          /* exact below ten million, then 12.3M, 5.00G */
tt_figure tt_amount_of(double amount);      /* 0.25, 12.3, 4.56k, 7.89G */
tt_figure tt_percent(double fraction);      /* 0.4%, 58% */
tt_figure tt_exact(int64_t value);

/* tt_duration where many are made: unterminated, in the room of a tt_figure. Returns the end. */
char *tt_put_duration(char *at, int64_t nanoseconds);

/* Exact, in the largest unit that it is a whole number of: 0.25 s, 450 s, 30 min, 6 h, 1 d. */
tt_figure tt_model_time(int64_t microseconds);

/* "1 rank", "2 ranks". This one lasts as long as the arena. */
const char *tt_counted(tt_arena *arena, int64_t count, const char *noun);

#endif
