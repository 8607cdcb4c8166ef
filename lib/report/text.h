/* The text reports. */
#ifndef TT_REPORT_TEXT_H
#define TT_REPORT_TEXT_H

#include "base/out.h"
#include "profile/summary.h"
#include "report/labels.h"
#include "report/table.h"

enum {
    TT_TOP_REGIONS = 10
};

/* rank-NNNNNN.txt. It takes no lock and no heap memory, so a signal handler may call it. */
void tt_write_profile_text(tt_out *out, const tt_profile *profile);

/* summary.txt: the head, the top regions, the details and the whole tree. A long one starts with a lead. */
void tt_write_summary_text(tt_out *out, const tt_summary *summary);

/* A few lines of it, for the end of a job. */
void tt_write_brief_summary(tt_out *out, const tt_summary *summary);

/* Its parts. Each but the head starts with a blank line, and writes nothing if it has nothing to say. */
void tt_write_summary_head(tt_out *out, const tt_summary *summary);
void tt_write_top_regions(tt_out *out, const tt_labels *labels, int64_t most);
void tt_write_top_mpi_calls(tt_out *out, const tt_labels *labels, int64_t most);
void tt_write_mpi_tables(tt_out *out, const tt_labels *labels);
void tt_write_whole_mpi_calls(tt_out *out, const tt_summary *summary, int64_t most);
void tt_write_traffic(tt_out *out, const tt_summary *summary);
void tt_write_top_hot_spots(tt_out *out, const tt_summary *summary, int64_t most);
void tt_write_hot_spots_by_region(tt_out *out, const tt_labels *labels);
void tt_write_components(tt_out *out, const tt_summary *summary);
void tt_write_all_components(tt_out *out, const tt_summary *summary); /* if those were too many */
void tt_write_top_files(tt_out *out, const tt_summary *summary, int64_t most);
void tt_write_file_tables(tt_out *out, const tt_labels *labels);
void tt_write_further_findings(tt_out *out, const tt_summary *summary);

/* CPU time, memory and counters (probe_tables.c). */
void tt_write_probe_tables(tt_out *out, const tt_labels *labels);

/* The same for one rank, by name and thread; as safe as tt_write_profile_text. */
void tt_write_rank_probe_tables(tt_out *out, const tt_profile *profile);

/* For both: a table after a blank line, unless it is empty; and a count per second, empty for no time. */
void tt_write_probe_table(tt_out *out, tt_table *table);
tt_figure tt_rate_figure(int64_t count, int64_t wall);

/* Where the time went: lines of the head. */
void tt_write_ledger_shares(tt_out *out, const tt_summary *summary);
void tt_write_ledger(tt_out *out, const tt_summary *summary);

/* How fast the model ran, and what ran (run_text.c): lines of the head, and a figure in three digits or more.
 */
void tt_write_throughput(tt_out *out, const tt_throughput *throughput);
void tt_write_description(tt_out *out, const tt_summary *summary);
const char *tt_throughput_figure(tt_arena *arena, double value);

/* Where the job and a rank's threads ran (layout_text.c): lines of the head, and of the rank's text. */
void tt_write_job_layout(tt_out *out, const tt_summary *summary);
void tt_write_thread_place(tt_out *out, const tt_place *place);

/* A line of the head: a label, and printable text that wraps beside it. */
void tt_write_head_line(tt_out *out, const char *label, const char *text);

/* A rank's rows by name: NAME.0, NAME.1, ..., then NAME.sum, whose thread is TT_NONE. */
typedef struct tt_named_row {
    const char *name;
    int64_t thread;
    char suffix[TT_INTEGER_SIZE + 2]; /* ".0", ".sum" */
    tt_row row;
} tt_named_row;
typedef TT_LIST(tt_named_row) tt_named_rows;
tt_named_rows tt_list_by_name(tt_arena *arena, const tt_profile *profile);

#endif
