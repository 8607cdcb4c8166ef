/* What a terminal adds to a text report. */
#ifndef TT_REPORT_STYLE_H
#define TT_REPORT_STYLE_H

#include "base/arena.h"

/* {0} is plain text. */
typedef struct tt_style {
    bool bars;
    bool unicode;
    bool colour;
    int64_t columns; /* the terminal's */
} tt_style;

/* Colour only stresses what the words say already. */
typedef enum tt_ink {
    TT_INK_NONE,
    TT_INK_BAR,
    TT_INK_GOOD,
    TT_INK_DOUBTFUL,
    TT_INK_BAD
} tt_ink;

const char *tt_paint(tt_arena *arena, tt_style style, tt_ink ink, const char *text);

/* A table's cell of a fixed width, filled to `fraction`; empty without bars. */
const char *tt_bar(tt_arena *arena, tt_style style, double fraction);

#endif
