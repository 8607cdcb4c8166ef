#include "report/style.h"

#include "base/out.h"

enum {
    BAR_WIDTH = 10
};

const char *tt_paint(tt_arena *arena, tt_style style, tt_ink ink, const char *text)
{
    static const char *const codes[] = {
        [TT_INK_BAR] = "36", [TT_INK_GOOD] = "32", [TT_INK_DOUBTFUL] = "33", [TT_INK_BAD] = "1;31"};
    if (!style.colour || ink == TT_INK_NONE || !*text) {
        return text;
    }
    return tt_format(arena, "\033[%sm%s\033[0m", codes[ink], text);
}

const char *tt_bar(tt_arena *arena, tt_style style, double fraction)
{
    static const char *const blocks[] = {" ",      "\u258f", "\u258e", "\u258d", "\u258c",
                                         "\u258b", "\u258a", "\u2589", "\u2588"};
    if (!style.bars) {
        return "";
    }
    tt_out bar = tt_out_to_memory(arena);
    int64_t eighths = tt_max(tt_round(fraction * 8 * BAR_WIDTH), 0);
    for (int64_t column = 0; column < BAR_WIDTH; column++) {
        int64_t filled = tt_min(tt_max(eighths - 8 * column, 0), 8);
        const char *plain = filled >= 4 ? "#" : " ";
        tt_out_text(&bar, style.unicode ? blocks[filled] : plain);
    }
    return tt_paint(arena, style, TT_INK_BAR, tt_out_string(&bar));
}
