/* The summary's lines on where the run's time went. */
#include "analysis/likeness.h"
#include "report/text.h"

enum {
    NOTABLE_SHARE_OF_WAITING = 20
};

static void add_item(tt_out *text, const char *amount, const char *what)
{
    tt_out_printf(text, "%s%s %s", text->used ? ", " : "", amount, what);
}

void tt_write_ledger_shares(tt_out *out, const tt_summary *summary)
{
    const tt_ledger *ledger = summary->whole.ledger;
    if (!ledger) {
        return;
    }
    tt_out shares = tt_out_to_memory(out->arena);
    for (int account = 0; account < TT_ACCOUNT_COUNT; account++) {
        if (ledger->share[account] >= 0) {
            add_item(&shares, tt_percent(ledger->share[account]).text, tt_account_names[account]);
        }
    }
    if (!summary->whole.stats[TT_IO_OUTSIDE_MPI]) {
        tt_out_text(&shares, ". File I/O outside MPI passes for work: link or preload ticktree-io.");
    }
    tt_write_head_line(out, "Ledger", tt_out_string(&shares));
}

static void write_accounts(tt_out *out, const tt_summary *summary)
{
    tt_write_ledger_shares(out, summary);
    tt_accounts accounts = tt_run_accounts(summary);
    tt_out times = tt_out_to_memory(out->arena);
    for (int account = 0; account < TT_ACCOUNT_COUNT; account++) {
        if (accounts.time[account] != TT_NONE) {
            add_item(&times, tt_duration(accounts.time[account]).text, tt_account_names[account]);
        }
    }
    tt_out_text(&times, accounts.time[TT_ACCOUNT_WAIT] == TT_NONE ? "" : " (MPI's split is an estimate)");
    if (accounts.idle_at_end > accounts.time[TT_ACCOUNT_WAIT] / NOTABLE_SHARE_OF_WAITING) {
        tt_out_printf(&times, "; %s of the waiting is for the last rank to end%s",
                      tt_duration(accounts.idle_at_end).text,
                      summary->whole.stats[TT_PAUSED] ? ", or comes from unequal pauses" : "");
    }
    tt_write_head_line(out, "Mean rank", tt_out_string(&times));
}

static void write_set_apart(tt_out *out, const tt_summary *summary)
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

static tt_figure mean_of(const tt_summary_region *region, tt_metric metric)
{
    return tt_duration(region->stats[metric] ? region->stats[metric]->mean : 0);
}

static void write_thread_losses(tt_out *out, const tt_summary_region *whole)
{
    tt_write_head_line(
        out, "Mean thread",
        tt_format(out->arena,
                  "loses %s in serial code, %s at barriers, %s at locks and %s in OpenMP's runtime",
                  mean_of(whole, TT_OPENMP_SERIAL).text, mean_of(whole, TT_OPENMP_BARRIER).text,
                  mean_of(whole, TT_OPENMP_LOCK).text, mean_of(whole, TT_OPENMP_RUNTIME).text));
}

void tt_write_ledger(tt_out *out, const tt_summary *summary)
{
    const tt_summary_region *whole = &summary->whole;
    if (tt_has_accounts(whole)) {
        write_accounts(out, summary);
    }
    if (!whole->stats[TT_MPI] && summary->run.ranks > 1) {
        tt_write_head_line(out, "MPI",
                           "Waiting and transfer were not measured: link or preload ticktree-pmpi.");
    }
    if (!whole->stats[TT_OPENMP] && tt_threads_of_a_rank(summary) > 1) {
        tt_write_head_line(out, "Threads",
                           "Their efficiency was not measured, so idle ones pass for work: link or preload "
                           "ticktree-openmp.");
    }
    if (whole->stats[TT_OPENMP]) {
        write_thread_losses(out, whole);
    }
    write_set_apart(out, summary);
}
