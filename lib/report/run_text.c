/* The run's throughput and its description, in a few lines. */
#include "base/text.h"
#include "base/units.h"
#include "report/text.h"

#include <time.h>

enum {
    LONGEST_VALUE = 60, /* columns */
    LONGEST_LIST = 240
};

const char *tt_throughput_figure(tt_arena *arena, double value)
{
    return value < 999.5 ? tt_format(arena, "%.3g", value) : tt_format(arena, "%.0f", value);
}

void tt_write_throughput(tt_out *out, const tt_throughput *throughput)
{
    tt_arena *arena = out->arena;
    tt_write_head_line(
        out, "Throughput",
        tt_format(arena, "%s simulated years a day, %s core hours a simulated year (steps of %s, %s)",
                  tt_throughput_figure(arena, throughput->sypd),
                  tt_throughput_figure(arena, throughput->chsy), tt_model_time(throughput->step_length).text,
                  tt_counted(arena, throughput->cores, "core")));
}

static const char *shortened(tt_arena *arena, const char *text, int64_t columns)
{
    text = tt_printable(arena, text);
    size_t shown = tt_text_fit(text, columns);
    return text[shown] ? tt_format(arena, "%.*s...", (int)shown, text) : text;
}

static const char *date_of(tt_arena *arena, int64_t unix_time)
{
    char text[64];
    time_t seconds = unix_time / 1000000000;
    (void)strftime(text, sizeof text, "%Y-%m-%d %H:%M UTC", gmtime_r(&seconds, &(struct tm){0}));
    return tt_copy_text(arena, text);
}

void tt_write_description(tt_out *out, const tt_summary *summary)
{
    tt_arena *arena = out->arena;
    const tt_fact *command = tt_find_fact(&summary->description, TT_FACT_COMMAND);
    if (command) {
        tt_write_head_line(out, "Started",
                           tt_format(arena, "%s: %s", date_of(arena, summary->run.started_at),
                                     shortened(arena, command->value, LONGEST_VALUE)));
    }
    tt_out list = tt_out_to_memory(arena);
    TT_EACH (const tt_fact, fact, summary->description) {
        if (fact != command) {
            tt_out_printf(&list, "%s%s=%s", list.used > 0 ? "; " : "", fact->key,
                          shortened(arena, fact->value, LONGEST_VALUE));
        }
    }
    if (list.used > 0) {
        tt_write_head_line(out, "With", shortened(arena, tt_out_string(&list), LONGEST_LIST));
    }
}
