/* What all reports say of a summary's components. */
#include "base/out.h"
#include "base/units.h"
#include "profile/summary.h"

static const double notable_share_in_turn = 0.25;

bool tt_is_one_component(const tt_summary *summary)
{
    return summary->run.job && summary->run.job->ranks > summary->run.ranks;
}

const char *tt_division_advice(tt_arena *arena, const tt_summary *summary)
{
    const tt_coupling *coupling = summary->coupling;
    if (!coupling || coupling->predicted == 0) {
        return "";
    }
    int64_t changes = 0;
    TT_EACH (const tt_component, component, summary->components) {
        changes += component->suggested_ranks != component->ranks;
    }
    tt_out text = tt_out_to_memory(arena);
    TT_EACH (const tt_component, component, summary->components) {
        if (component->suggested_ranks == component->ranks) {
            continue;
        }
        changes--;
        if (text.used == 0) {
            tt_out_printf(&text, "With %s", tt_counted(arena, component->suggested_ranks, "rank"));
        } else {
            tt_out_printf(&text, "%s%s", changes > 0 ? ", " : " and ",
                          tt_exact(component->suggested_ranks).text);
        }
        tt_out_printf(&text, " for %s", component->name);
    }
    if (text.used == 0) {
        tt_out_text(&text, "No other division of these ranks would be much faster");
    } else {
        tt_out_printf(&text, ", the job would take about %s, not %s", tt_duration(coupling->predicted).text,
                      tt_duration(tt_summary_elapsed(summary)).text);
    }
    tt_out_text(&text, ", if each component's work scales with its ranks");
    if (coupling->in_turn > notable_share_in_turn) {
        tt_out_printf(&text, " and %s of the quicker ones' still comes in turn with the slowest's",
                      tt_percent(coupling->in_turn).text);
    }
    tt_out_char(&text, '.');
    return tt_out_string(&text);
}
