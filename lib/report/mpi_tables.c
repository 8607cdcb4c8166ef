/* Work, waiting and transfer by region, and the MPI calls that take the time. */
#include "analysis/regions.h"
#include "report/table.h"
#include "report/text.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    CALL_SHARE_OF_RUN = 1000 /* smaller MPI calls stand in the tree only */
};

static void add_split(tt_table *table, const tt_summary_region *region)
{
    static const tt_account shown[] = {TT_ACCOUNT_WAIT, TT_ACCOUNT_TRANSFER, TT_ACCOUNT_IO};
    tt_accounts accounts = tt_accounts_of(region);
    for (int64_t i = 0; i < TT_COUNT_OF(shown); i++) {
        int64_t time = accounts.time[shown[i]];
        tt_table_cell(table, time == TT_NONE ? "" : tt_duration(time).text);
    }
}

static void add_ratio(tt_table *table, double ratio)
{
    tt_table_cell(table, ratio >= 0 ? tt_percent(ratio).text : "");
}

static void write_efficiencies(tt_out *out, const tt_labels *labels)
{
    static const char *const headings[] = {"Efficiency of large regions",
                                           "work",
                                           "waiting",
                                           "transfer",
                                           "file I/O",
                                           "balance",
                                           "comm",
                                           "parallel",
                                           "OpenMP",
                                           "threads",
                                           "lost in steps",
                                           NULL};
    const tt_summary *summary = labels->summary;
    tt_partial_tree tree = tt_partial_tree_new(out->arena, labels);
    tt_table table = tt_table_new(out->arena, headings);
    for (int64_t i = 0; i < summary->regions.count; i++) {
        const tt_summary_region *region = &summary->regions.items[i];
        if (region->efficiency) {
            tt_row_name name = tt_name_row(out->arena, &tree, i);
            tt_table_row(&table, name.depth, name.text, "");
            tt_table_cell(&table,
                          region->stats[TT_WORK] ? tt_duration(region->stats[TT_WORK]->mean).text : "");
            add_split(&table, region);
            add_ratio(&table, region->efficiency->load_balance);
            add_ratio(&table, region->efficiency->communication);
            add_ratio(&table, region->efficiency->parallel);
            add_ratio(&table, region->efficiency->openmp);
            add_ratio(&table, summary->whole.stats[TT_OPENMP] ? -1 : region->efficiency->thread_balance);
            bool has_loss = region->step_imbalance && summary->whole.ranks > 1;
            tt_table_cell(&table, has_loss ? tt_duration(region->step_imbalance->lost).text : "");
        }
    }
    tt_out_text(out, table.rows > 0 ? "\n" : "");
    tt_table_write(out, &table);
}

static const char *last_ranks_text(tt_arena *arena, const tt_culprits *last)
{
    tt_out text = tt_out_to_memory(arena);
    TT_EACH (const tt_culprit, culprit, *last) {
        tt_out_printf(&text, "%s%" PRId64 " (%s)", text.used ? ", " : "", culprit->rank,
                      tt_percent(culprit->share).text);
    }
    return tt_out_string(&text);
}

/* Those of a poll are known of its loops, which are the one region under it. */
static const tt_culprits *last_ranks_of(const tt_summary *summary, int64_t call)
{
    bool has_loops = call + 1 < summary->regions.count && summary->regions.items[call + 1].parent == call;
    return &summary->regions.items[has_loops ? call + 1 : call].last_ranks;
}

static const char *callers_text(tt_arena *arena, const tt_summary *summary, const tt_summary_region *call)
{
    return call->ranks < summary->whole.ranks
               ? tt_format(arena, "%" PRId64 " of %" PRId64, call->ranks, summary->whole.ranks)
               : "";
}

static tt_integers notable_calls(tt_arena *arena, const tt_summary *summary)
{
    tt_integers calls = {0};
    for (int64_t i = 0; i < summary->regions.count; i++) {
        const tt_summary_region *region = &summary->regions.items[i];
        if (tt_is_mpi(region->kind) && !tt_is_mpi(tt_summary_at(summary, region->parent)->kind) &&
            region->stats[TT_WALL]->max > tt_summary_elapsed(summary) / CALL_SHARE_OF_RUN) {
            *TT_PUSH(arena, &calls) = i;
        }
    }
    return calls;
}

static void write_calls(tt_out *out, const tt_labels *labels, const char *title, tt_integers calls)
{
    const char *const headings[] = {title,      "calls",    "ranks",      "bytes", "waiting",
                                    "transfer", "file I/O", "last ranks", NULL};
    tt_table table = tt_table_new(out->arena, headings);
    TT_EACH (const int64_t, call, calls) {
        const tt_summary_region *region = &labels->summary->regions.items[*call];
        tt_table_row(&table, 0, tt_label_of(out->arena, labels, *call), "");
        tt_table_cell(&table, tt_count(region->calls).text);
        tt_table_cell(&table, callers_text(out->arena, labels->summary, region));
        tt_table_cell(&table, region->bytes > 0 ? tt_byte_size(region->bytes).text : "");
        add_split(&table, region);
        tt_table_cell(&table, last_ranks_text(out->arena, last_ranks_of(labels->summary, *call)));
    }
    if (table.rows > 0) {
        tt_out_char(out, '\n');
        tt_table_write(out, &table);
        tt_out_text(out,
                    "Times are estimates, as means over the ranks that call. last ranks: who caused what "
                    "share of the waiting.\n");
    }
}

static int by_falling_time(const void *left, const void *right, void *context)
{
    const tt_summary *summary = context;
    int64_t a = *(const int64_t *)left;
    int64_t b = *(const int64_t *)right;
    int order = TT_COMPARE(tt_time_per_rank(summary, &summary->regions.items[b], TT_WALL),
                           tt_time_per_rank(summary, &summary->regions.items[a], TT_WALL));
    return order ? order : TT_COMPARE(a, b);
}

void tt_write_top_mpi_calls(tt_out *out, const tt_labels *labels, int64_t most)
{
    tt_integers calls = notable_calls(out->arena, labels->summary);
    if (calls.count > 0) {
        qsort_r(calls.items, (size_t)calls.count, sizeof *calls.items, by_falling_time,
                (void *)labels->summary);
    }
    calls.count = tt_min(calls.count, most);
    tt_write_whole_mpi_calls(out, labels->summary, most);
    write_calls(out, labels, "Top MPI calls", calls);
}

void tt_write_mpi_tables(tt_out *out, const tt_labels *labels)
{
    write_efficiencies(out, labels);
    tt_write_whole_mpi_calls(out, labels->summary, INT64_MAX);
    write_calls(out, labels, "MPI calls", notable_calls(out->arena, labels->summary));
}
