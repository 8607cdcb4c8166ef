/* Folded stacks, for flamegraph.pl and speedscope: "run;step;halo 1234", with self time in nanoseconds. */
#include "analysis/regions.h"
#include "base/text.h"
#include "report/exports.h"

/* The bytes of the blank or line break beyond ASCII that `text` starts with, or 0. Perl's \s matches these,
 * and JavaScript ends a line at two of them. */
static size_t wide_blank(const char *text)
{
    static const char *const blanks[] = {"\u00a0", "\u1680", "\u2028", "\u2029",
                                         "\u202f", "\u205f", "\u3000"};
    for (int64_t i = 0; i < TT_COUNT_OF(blanks); i++) {
        if (strncmp(text, blanks[i], strlen(blanks[i])) == 0) {
            return strlen(blanks[i]);
        }
    }
    bool typographic = strncmp(text, "\u2000", 2) == 0 && (unsigned char)text[2] <= 0x8A; /* to U+200A */
    return typographic ? 3 : 0;
}

/* The format has no escapes. A semicolon would split the frame, and flamegraph.pl would take the 2 of
 * "level 2" for the first weight of a differential graph. */
static const char *frame_name(tt_arena *arena, const char *name)
{
    tt_out out = tt_out_to_memory(arena);
    for (const char *at = tt_printable(arena, name); *at;) {
        size_t blank = wide_blank(at);
        if (blank > 0) {
            tt_out_char(&out, ' ');
            at += blank;
        } else {
            tt_out_char(&out, *at == ';' ? ':' : *at);
            at++;
        }
    }
    char *frame = tt_out_string(&out);
    char *last_blank = strrchr(frame, ' ');
    if (last_blank && last_blank[1 + strspn(last_blank + 1, "0123456789.")] == '\0') {
        *last_blank = '_';
    }
    return frame;
}

/* `stack` is empty, or ends with a semicolon. */
static void write_line(tt_out *out, const char *stack, const char *frame, int64_t weight)
{
    if (weight > 0) {
        tt_out_text(out, stack);
        tt_out_text(out, frame);
        tt_out_char(out, ' ');
        tt_out_integer(out, weight);
        tt_out_char(out, '\n');
    }
}

/* They share the self time as they do the CPU time, unless it was mostly idle. Returns what they took. */
static int64_t write_hot_spots(tt_out *out, const tt_summary *summary, int64_t region, const char *stack)
{
    const tt_summary_region *timed = tt_summary_at(summary, region);
    int64_t self = tt_time_per_rank(summary, timed, TT_SELF);
    int64_t whole = tt_max(timed->stats[TT_SELF]->mean, tt_own_sampled_time(summary, region));
    int64_t taken = 0;
    TT_EACH (const tt_hot_spot, spot, *tt_own_hot_spots(summary, region)) {
        int64_t weight = tt_min(tt_round((double)self * tt_ratio(spot->time, whole)), self - taken);
        const char *above = *spot->inlined_in
                                ? TT_JOIN(out->arena, stack, frame_name(out->arena, spot->inlined_in), ";")
                                : stack;
        const char *function = strcmp(spot->function, TT_NO_SYMBOL) == 0 && *spot->object
                                   ? TT_JOIN(out->arena, "[", spot->object, "]")
                                   : spot->function;
        write_line(out, above, frame_name(out->arena, function), weight);
        taken += weight;
    }
    return taken;
}

void tt_write_folded(tt_out *out, const tt_summary *summary)
{
    write_hot_spots(out, summary, TT_NONE, "");
    tt_out stack = tt_out_to_memory(out->arena);
    size_t *stack_ends = TT_NEW(out->arena, size_t, summary->regions.count + 1); /* by region + 1 */
    for (int64_t i = 0; i < summary->regions.count; i++) {
        const tt_summary_region *region = &summary->regions.items[i];
        const char *frame = frame_name(out->arena, region->name);
        stack.used = stack_ends[region->parent + 1];
        tt_out_text(&stack, frame);
        tt_out_char(&stack, ';');
        stack_ends[i + 1] = stack.used;
        int64_t rest = tt_time_per_rank(summary, region, TT_SELF) -
                       write_hot_spots(out, summary, i, tt_out_string(&stack));
        stack.used--;
        write_line(out, tt_out_string(&stack), "", rest);
        tt_out_char(&stack, ';');
    }
}
