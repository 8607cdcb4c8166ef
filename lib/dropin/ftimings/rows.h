/* A timer's entries at one moment, over all its threads, as plain data. */
#ifndef TT_DROPIN_FTIMINGS_ROWS_H
#define TT_DROPIN_FTIMINGS_ROWS_H

#include "record.h"

typedef struct ft_row {
    tt_name name;   /* terminated */
    int64_t parent; /* an earlier row; TT_NONE for row 0, which is [Root] */
    int64_t place;
    int64_t calls;
    bool running;
    bool running_here; /* on the calling thread */
    ft_amounts amounts;
    ft_amounts in_children;
} ft_row;

typedef struct ft_row_source {
    ft_mark *mark;
    int64_t row;
} ft_row_source;

typedef struct ft_rows {
    TT_LIST(ft_row) list;
    TT_LIST(ft_row_source) sources; /* valid while the lock is held */
    tt_paths paths;                 /* parallel to `list` */
} ft_rows;

typedef void (*ft_rows_user)(tt_arena *arena, ft_rows *rows, void *context);

/* Calls `use` with the timer's rows, under the lock and inside a tt_arena_run of `arena`. A timer that holds
 * nothing has [Root] alone. Returns false, with a message, when memory runs out. */
bool ft_with_rows(const ft_timer *timer, tt_arena *arena, ft_rows_user use, void *context);

/* The row at the first `count` names of a path; or TT_NONE, with a message that names `method`. */
int64_t ft_rows_find(tt_arena *arena, ft_rows *rows, const ft_path *path, int count, const char *method);

/* The rows' indices by place, or by falling time and then by place. */
int64_t *ft_rows_in_order(tt_arena *arena, const ft_rows *rows, bool by_time);

#endif
