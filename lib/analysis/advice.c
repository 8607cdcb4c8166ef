#include "analysis/advice.h"

#include "base/out.h"
#include "base/units.h"
#include "profile/fields.h"

enum {
    LEAST_GAIN = 33 /* 1/33 of the run; less is no reason to move a rank */
};

static const double notable_share_in_turn = 0.25;

/* `working->count` if it is not there. */
static int place_of(const tt_working_groups *working, int64_t group)
{
    int place = 0;
    while (place < working->count && working->first_components[place]->group != group) {
        place++;
    }
    return place;
}

tt_working_groups tt_working_groups_of(const tt_summary *summary)
{
    tt_working_groups working = {0};
    TT_EACH (const tt_component, component, summary->components) {
        if (component->group == TT_NONE || component->role != TT_ROLE_WORKS ||
            place_of(&working, component->group) < working.count) {
            continue;
        }
        if (working.count == TT_MOST_DIVIDED) {
            return (tt_working_groups){0};
        }
        working.first_components[working.count] = component;
        working.ranks[working.count++] = summary->coupling->groups.items[component->group].ranks;
    }
    return working;
}

static void write_changes(tt_out *text, const tt_summary *summary)
{
    int64_t changes = 0;
    TT_EACH (const tt_component, component, summary->components) {
        changes += component->suggested_ranks != component->ranks;
    }
    TT_EACH (const tt_component, component, summary->components) {
        if (component->suggested_ranks == component->ranks) {
            continue;
        }
        changes--;
        if (text->used == 0) {
            tt_out_printf(text, "With %s", tt_counted(text->arena, component->suggested_ranks, "rank"));
        } else {
            tt_out_printf(text, "%s%s", changes > 0 ? ", " : " and ",
                          tt_exact(component->suggested_ranks).text);
        }
        tt_out_printf(text, " for %s", component->name);
    }
}

static const char *in_words(tt_arena *arena, const tt_summary *summary, const char *assumption)
{
    const tt_coupling *coupling = summary->coupling;
    tt_out text = tt_out_to_memory(arena);
    write_changes(&text, summary);
    if (text.used == 0) {
        tt_out_text(&text, "No other division of these ranks would be much faster");
    } else {
        tt_out_printf(&text, ", the job would take about %s, not %s", tt_duration(coupling->predicted).text,
                      tt_duration(tt_summary_elapsed(summary)).text);
    }
    tt_out_printf(&text, ", if %s", assumption);
    if (coupling->in_turn > notable_share_in_turn) {
        tt_out_printf(&text, " and %s of the quicker ones' time still comes in turn with the slowest's",
                      tt_percent(coupling->in_turn).text);
    }
    tt_out_char(&text, '.');
    return tt_out_string(&text);
}

void tt_advise(tt_arena *arena, tt_summary *summary, const tt_job_model *model, const char *assumption)
{
    tt_working_groups working = tt_working_groups_of(summary);
    int64_t total = 0;
    for (int i = 0; i < working.count; i++) {
        total += working.ranks[i];
    }
    int64_t advised[TT_MOST_DIVIDED];
    tt_divide_ranks(model, total, advised);
    double now = tt_predict_time(model, working.ranks);
    double then = tt_predict_time(model, advised);
    bool is_worth_it = now - then > now / LEAST_GAIN;
    TT_EACH (tt_component, component, summary->components) {
        int at = place_of(&working, component->group);
        component->suggested_ranks = component->ranks;
        if (is_worth_it && at < working.count) {
            double share = tt_ratio(component->ranks, working.ranks[at]);
            component->suggested_ranks = tt_max(tt_round((double)advised[at] * share), 1);
        }
    }
    double elapsed = (double)tt_summary_elapsed(summary);
    double set_apart = elapsed - (double)tt_counted_of(&summary->whole)->max;
    summary->coupling->in_turn = tt_stored_ratio(model->in_turn);
    summary->coupling->predicted = tt_max(tt_round(is_worth_it ? set_apart + then : elapsed), 1);
    summary->coupling->advice = in_words(arena, summary, assumption);
}

void tt_advise_from_one_run(tt_arena *arena, tt_summary *summary, int64_t slowest_group)
{
    tt_working_groups working = tt_working_groups_of(summary);
    if (working.count < 2) {
        return;
    }
    const tt_rank_group *groups = summary->coupling->groups.items;
    tt_job_model model = {.count = working.count};
    double others = 0;
    for (int i = 0; i < working.count; i++) {
        int64_t group = working.first_components[i]->group;
        model.curves[i].divided = (double)groups[group].busy * (double)groups[group].ranks;
        others += group == slowest_group ? 0 : (double)groups[group].busy;
    }
    /* As much of the slowest group's waiting as the others' work can explain is put down to that. */
    double idle = (double)groups[slowest_group].idle;
    model.in_turn = others > idle ? idle / others : others > 0;
    model.fixed = (double)tt_counted_of(&summary->whole)->max - tt_predict_time(&model, working.ranks);
    tt_advise(arena, summary, &model, "each component's work scales with its ranks");
}

void tt_withdraw_advice(tt_summary *summary)
{
    TT_EACH (tt_component, component, summary->components) {
        component->suggested_ranks = component->ranks;
        summary->coupling->predicted = 0;
        summary->coupling->advice = "";
    }
}
