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

void tt_write_folded(tt_out *out, const tt_summary *summary)
{
    const char **frames = TT_NEW(out->arena, const char *, summary->regions.count);
    tt_integers chain = {0};
    for (int64_t i = 0; i < summary->regions.count; i++) {
        frames[i] = frame_name(out->arena, summary->regions.items[i].name);
        int64_t weight = tt_time_per_rank(summary, &summary->regions.items[i], TT_SELF);
        if (weight == 0) {
            continue;
        }
        tt_lineage(out->arena, summary, i, &chain);
        TT_EACH (const int64_t, link, chain) {
            tt_out_text(out, frames[*link]);
            tt_out_char(out, *link == i ? ' ' : ';');
        }
        tt_out_integer(out, weight);
        tt_out_char(out, '\n');
    }
}
