#include "symbols/hot_lines.h"

#include "base/text.h"
#include "symbols/places.h"
#include "symbols/source_names.h"

enum {
    LEAST_SHARE_OF_A_LINE = 2000 /* of the rank's sampled time; smaller lines count only for their function */
};

typedef struct {
    tt_arena *arena;
    tt_arena scratch;
    bool in_handler;
    tt_paths symbols;
    TT_LIST(const char *) names; /* parallel to `symbols` */
} namer;

/* Shell's method, since qsort takes heap memory. */
static void sort_by_address(tt_sampled_code *codes, int64_t count)
{
    for (int64_t gap = count / 2; gap > 0; gap = gap == 2 ? 1 : gap * 5 / 11) {
        for (int64_t i = gap; i < count; i++) {
            tt_sampled_code moved = codes[i];
            int64_t at = i;
            for (; at >= gap && codes[at - gap].address > moved.address; at -= gap) {
                codes[at] = codes[at - gap];
            }
            codes[at] = moved;
        }
    }
}

static const char *kept(const namer *names, const char *text)
{
    return tt_copy_text(names->arena, tt_valid_utf8(names->arena, text));
}

static const char *function_name(namer *names, const char *symbol)
{
    int64_t index = tt_paths_add(&names->scratch, &names->symbols, TT_NONE, symbol);
    if (index == names->names.count) {
        const char *name = names->in_handler ? tt_source_name(&names->scratch, symbol)
                                             : tt_name_without_parameters(&names->scratch, symbol);
        *TT_PUSH(&names->scratch, &names->names) = name;
    }
    return names->names.items[index];
}

static tt_hot_line line_of(namer *names, const tt_sampled_code *code, const tt_code_place *place)
{
    const char *outer = place->symbol ? function_name(names, place->symbol) : TT_NO_SYMBOL;
    const char *inner = place->inlined ? function_name(names, place->inlined) : outer;
    return (tt_hot_line){
        .region = code->region,
        .function = inner,
        .inlined_in = strcmp(inner, outer) == 0 ? "" : outer,
        .object = place->object,
        .file = place->file ? place->file : "",
        .line = place->line,
        .time = code->time,
        .samples = code->samples,
    };
}

static tt_hot_lines add_up(tt_arena *scratch, const tt_hot_lines *lines)
{
    tt_hot_lines sums = {0};
    tt_paths known = {0};
    TT_EACH (const tt_hot_line, line, *lines) {
        const char *key = TT_JOIN(scratch, line->function, "\n", line->inlined_in, "\n", line->object, "\n",
                                  line->file, "\n", tt_integer_text(scratch, line->line, 1));
        int64_t index = tt_paths_add(scratch, &known, TT_PATH_TAG(line->region + 1), key);
        if (index == sums.count) {
            *TT_PUSH(scratch, &sums) = *line;
        } else {
            sums.items[index].time += line->time;
            sums.items[index].samples += line->samples;
        }
    }
    return sums;
}

static void forget_small_lines(tt_hot_lines *lines)
{
    int64_t total = 0;
    TT_EACH (const tt_hot_line, line, *lines) {
        total += line->time;
    }
    TT_EACH (tt_hot_line, line, *lines) {
        if (line->time < total / LEAST_SHARE_OF_A_LINE) {
            line->file = "";
            line->line = 0;
        }
    }
}

static tt_hot_lines name_codes(namer *names, tt_sampled_code *codes, int64_t count)
{
    sort_by_address(codes, count);
    tt_code_place *places = TT_NEW(&names->scratch, tt_code_place, count);
    for (int64_t i = 0; i < count; i++) {
        places[i].address = codes[i].address;
    }
    tt_find_symbols(&names->scratch, places, count);
    if (!names->in_handler) {
        tt_find_sources(places, count);
    }
    tt_hot_lines lines = {0};
    for (int64_t i = 0; i < count; i++) {
        *TT_PUSH(&names->scratch, &lines) = line_of(names, &codes[i], &places[i]);
    }
    return lines;
}

void tt_name_hot_lines(tt_arena *arena, tt_profile *profile, bool in_handler)
{
    tt_sampling *sampling = profile->sampling;
    if (!sampling) {
        return;
    }
    namer names = {.arena = arena, .scratch = tt_arena_scratch(arena), .in_handler = in_handler};
    tt_hot_lines lines = name_codes(&names, sampling->unnamed.items, sampling->unnamed.count);
    lines = add_up(&names.scratch, &lines);
    forget_small_lines(&lines);
    lines = add_up(&names.scratch, &lines);
    TT_EACH (tt_hot_line, line, lines) {
        line->function = kept(&names, line->function);
        line->inlined_in = kept(&names, line->inlined_in);
        line->object = kept(&names, line->object);
        line->file = kept(&names, line->file);
        *TT_PUSH(arena, &sampling->lines) = *line;
    }
    tt_arena_free(&names.scratch);
}
