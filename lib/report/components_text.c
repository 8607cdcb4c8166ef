/* The components of a coupled job. */
#include "base/text.h"
#include "report/text.h"

enum {
    MOST_IN_HEAD = 12
};

static const char *remark_on(const tt_component *component)
{
    return component->role == TT_ROLE_SERVES ? "(a server)" : component->waits_for;
}

static void write_table(tt_out *out, const tt_summary *summary, int64_t rows)
{
    static const char *const headings[] = {"Components", "ranks",     "which",           "work",   "waiting",
                                           "efficiency", "waits for", "suggested ranks", "folder", NULL};
    tt_table table = tt_table_new(out->arena, headings);
    for (int64_t i = 0; i < tt_min(summary->components.count, rows); i++) {
        const tt_component *component = &summary->components.items[i];
        bool is_advised = summary->coupling && summary->coupling->predicted > 0 && component->work;
        tt_table_row(&table, 0, component->name, "");
        tt_table_cell(&table, tt_exact(component->ranks).text);
        tt_table_cell(&table, tt_printable(out->arena, tt_short_name(out->arena, component->rank_list)));
        tt_table_cell(&table, component->work ? tt_duration(component->work->mean).text : "");
        tt_table_cell(&table, component->wait ? tt_duration(component->wait->mean).text : "");
        tt_table_cell(&table, component->efficiency >= 0 ? tt_percent(component->efficiency).text : "");
        tt_table_cell(&table, tt_printable(out->arena, tt_short_name(out->arena, remark_on(component))));
        tt_table_cell(&table, is_advised ? tt_exact(component->suggested_ranks).text : "");
        tt_table_cell(&table,
                      tt_printable(out->arena, strcmp(component->folder, ".") == 0 ? "" : component->folder));
    }
    tt_write_probe_table(out, &table);
}

static void write_ensemble(tt_out *out, const tt_summary *summary, const tt_ensemble *ensemble)
{
    const tt_stat *busy = &ensemble->busy;
    tt_write_head_line(
        out, "Ensemble",
        tt_format(out->arena, "%s are alike, and busy for %s on average (stddev %s), from %s (%s) to %s (%s)",
                  tt_counted(out->arena, ensemble->members, "component"), tt_duration(busy->mean).text,
                  tt_duration(busy->stddev).text, tt_duration(busy->min).text,
                  summary->components.items[busy->min_rank].name, tt_duration(busy->max).text,
                  summary->components.items[busy->max_rank].name));
}

void tt_write_components(tt_out *out, const tt_summary *summary)
{
    const tt_coupling *coupling = summary->coupling;
    if (!coupling) {
        return;
    }
    write_table(out, summary, MOST_IN_HEAD);
    if (summary->components.count > MOST_IN_HEAD) {
        tt_out_printf(out, "(all %s are in the details)\n", tt_exact(summary->components.count).text);
    }
    if (coupling->cost >= 0) {
        tt_write_head_line(
            out, "Coupling",
            tt_format(out->arena,
                      "costs %s: the share of the cores' time in which no component is busy on them",
                      tt_percent(coupling->cost).text));
    } else {
        tt_write_head_line(out, "Coupling",
                           "Who waits for whom was not measured: link or preload ticktree-pmpi.");
    }
    if (coupling->predicted > 0 && !tt_finding_of_kind(summary, TT_FINDING_COMPONENT_IMBALANCE)) {
        tt_write_head_line(out, "Ranks", coupling->advice);
    }
    if (coupling->ensemble) {
        write_ensemble(out, summary, coupling->ensemble);
    }
}

void tt_write_all_components(tt_out *out, const tt_summary *summary)
{
    if (summary->components.count > MOST_IN_HEAD) {
        write_table(out, summary, summary->components.count);
    }
}
