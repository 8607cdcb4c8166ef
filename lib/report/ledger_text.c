/* The summary's lines on where the run's time went. */
#include "report/text.h"

static void add_item(tt_out *text, const char *amount, const char *what)
{
    tt_out_printf(text, "%s%s %s", text->used ? ", " : "", amount, what);
}

static void write_accounts(tt_out *out, const tt_summary *summary)
{
    const tt_ledger *ledger = summary->whole.ledger;
    tt_accounts accounts = tt_run_accounts(summary);
    tt_out shares = tt_out_to_memory(out->arena);
    tt_out times = tt_out_to_memory(out->arena);
    for (int account = 0; account < TT_ACCOUNT_COUNT; account++) {
        if (accounts.time[account] == TT_NONE) {
            continue;
        }
        add_item(&times, tt_duration(accounts.time[account]).text, tt_account_names[account]);
        if (ledger) {
            add_item(&shares, tt_percent(ledger->share[account]).text, tt_account_names[account]);
        }
    }
    if (ledger) {
        tt_out_text(&shares,
                    accounts.time[TT_ACCOUNT_OPENMP] == TT_NONE
                        ? ". Idle threads and file I/O outside MPI were not measured, and pass for work."
                        : ". File I/O outside MPI was not measured, and passes for work.");
        tt_write_head_line(out, "Ledger", tt_out_string(&shares));
    }
    tt_out_text(&times, " (MPI's split is an estimate)");
    if (accounts.idle_at_end > accounts.time[TT_ACCOUNT_WAIT] / 20) {
        tt_out_printf(&times, "; %s of the waiting is for the last rank to end",
                      tt_duration(accounts.idle_at_end).text);
    }
    tt_write_head_line(out, "Mean rank", tt_out_string(&times));
}

static void write_time_apart(tt_out *out, const tt_summary *summary)
{
    tt_out text = tt_out_to_memory(out->arena);
    for (tt_metric metric = 0; metric < TT_METRIC_COUNT; metric++) {
        const tt_stat *stat = summary->whole.stats[metric];
        if (stat && tt_metrics[metric].group == TT_GROUP_APART) {
            add_item(&text, tt_duration(stat->mean).text, tt_metrics[metric].heading);
        }
    }
    if (text.used > 0) {
        tt_out_text(&text, "; not in the efficiencies");
        tt_write_head_line(out, "Set apart", tt_out_string(&text));
    }
}

void tt_write_ledger(tt_out *out, const tt_summary *summary)
{
    if (summary->whole.stats[TT_MPI]) {
        write_accounts(out, summary);
    } else if (summary->run.ranks > 1) {
        tt_write_head_line(out, "Ledger",
                           "Waiting and transfer were not measured: link or preload ticktree-pmpi.");
    }
    write_time_apart(out, summary);
}
