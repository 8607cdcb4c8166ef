/* The C side of type(timer_t). The Fortran module binds the ft_timer_ functions. */
#ifndef TT_DROPIN_FTIMINGS_TIMER_H
#define TT_DROPIN_FTIMINGS_TIMER_H

#include "dropin/dropin.h"

enum {
    FT_NAME_LENGTH = 40, /* the width of a label, and the bytes by which the original told names apart */
    FT_MAX_PATH = 6
};

/* What can be measured besides time. The module has the same numbers. */
typedef enum ft_measure {
    FT_MEASURE_RESIDENT,
    FT_MEASURE_VIRTUAL,
    FT_MEASURE_HIGH_WATER,
    FT_MEASURE_FLOPS,
    FT_MEASURE_ACCESSES, /* loads and stores */
    FT_MEASURE_COUNT
} ft_measure;

/* The optional columns, from left to right. The module has the same numbers. */
typedef enum ft_column {
    FT_COLUMN_RESIDENT,
    FT_COLUMN_VIRTUAL,
    FT_COLUMN_HIGH_WATER,
    FT_COLUMN_FLOPS,
    FT_COLUMN_FLOP_RATE,
    FT_COLUMN_ACCESSES,
    FT_COLUMN_BANDWIDTH,
    FT_COLUMN_INTENSITY,
    FT_COLUMN_COUNT
} ft_column;

typedef enum ft_mode {
    FT_DISABLED,
    FT_TIMES,
    FT_TIMES_AND_MEASURES
} ft_mode;

/* Lives in the Fortran variable, which is copied bit for bit without notice. So the record may be another
 * variable's, and it is gone once the two serial numbers differ. */
typedef struct ft_timer {
    _Atomic(struct ft_record *) record;
    _Atomic int64_t serial;
    _Atomic int enabled; /* an ft_mode */
    int measures;        /* bits by ft_measure */
    int columns;         /* bits by ft_column */
    int bytes_per_access;
} ft_timer;

/* Names from the top down, end to end in `text`. */
typedef struct ft_path {
    const char *text;
    size_t lengths[FT_MAX_PATH];
    int count;
} ft_path;

/* Returns the write's iostat. */
typedef int (*ft_line_writer)(int unit, const char *line, size_t length);

void ft_timer_enable(ft_timer *timer, int enabled);
void ft_timer_start(ft_timer *timer, const char *name, size_t length);
void ft_timer_replace(ft_timer *timer, const char *name, size_t length);
void ft_timer_stop(ft_timer *timer, const char *name, size_t length);
void ft_timer_stop_innermost(ft_timer *timer);

/* The core calls these for what its fast paths cannot do. */
void ft_start_general(void *timer, const char *bytes, size_t length);
void ft_stop_general(void *timer, const char *bytes, size_t length);

double ft_timer_get(const ft_timer *timer, const ft_path *path);
double ft_timer_since(const ft_timer *timer, const ft_path *path);
double ft_timer_in_entries(const ft_timer *timer, const ft_path *path);
void ft_timer_print(const ft_timer *timer, const ft_path *path, double threshold, int is_sorted,
                    ft_line_writer write_line, int unit);

void ft_timer_measure(ft_timer *timer, int measure, int enabled);
void ft_timer_show(ft_timer *timer, int column, int shown);

void ft_timer_sort(ft_timer *timer);
void ft_timer_free(ft_timer *timer);
void ft_timer_finalize(ft_timer *timer);

#endif
