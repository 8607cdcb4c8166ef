/* File I/O: by region, and by file. */
#include "base/text.h"
#include "report/text.h"

enum {
    LEAD_SHARE_OF_RUN = 100,  /* on some rank, for the files to be in the lead */
    CALL_SHARE_OF_IO = 1000,  /* smaller calls stand in the tree only */
    LONGEST_KEPT_FOLDER = 16, /* a longer one that all files share is said once */
    MOST_FILES = 20
};

static const char *size_text(tt_arena *arena, int64_t bytes)
{
    return bytes > 0 ? tt_copy_text(arena, tt_byte_size(bytes).text) : "";
}

static const char *rate_text(tt_arena *arena, int64_t bytes, int64_t time)
{
    return bytes > 0 && time > 0
               ? TT_JOIN(arena, tt_byte_size(tt_round(1e9 * tt_ratio(bytes, time))).text, "/s")
               : "";
}

static bool is_path(const tt_file_use *file)
{
    return file->name[0] == '/';
}

/* With its last slash. */
static const char *common_folder(tt_arena *arena, const tt_file_use *files, int64_t count)
{
    char *folder = NULL;
    for (const tt_file_use *file = files; file < files + count; file++) {
        if (!is_path(file)) {
            continue;
        }
        folder = folder ? folder : tt_copy_text(arena, file->name);
        size_t shared = 0;
        for (size_t at = 0; folder[at] && folder[at] == file->name[at]; at++) {
            shared = folder[at] == '/' ? at + 1 : shared;
        }
        folder[shared] = '\0';
    }
    return folder && strlen(folder) > LONGEST_KEPT_FOLDER ? folder : "";
}

static void write_files(tt_out *out, const tt_summary *summary, const char *title, int64_t most)
{
    const char *const headings[] = {title, "time", "read", "written", "rate", "calls", "ranks", NULL};
    tt_arena *arena = out->arena;
    int64_t count = tt_min(summary->files.count, most);
    const char *folder = common_folder(arena, summary->files.items, count);
    tt_table table = tt_table_new(arena, headings);
    for (int64_t i = 0; i < count; i++) {
        const tt_file_use *file = &summary->files.items[i];
        tt_table_row(&table, 0, file->name + (is_path(file) ? strlen(folder) : 0), "");
        tt_table_cell(&table, tt_duration(file->time).text);
        tt_table_cell(&table, size_text(arena, file->bytes_read));
        tt_table_cell(&table, size_text(arena, file->bytes_written));
        tt_table_cell(&table, rate_text(arena, tt_sum(file->bytes_read, file->bytes_written), file->time));
        tt_table_cell(&table, tt_count(file->calls).text);
        tt_table_cell(&table, summary->whole.ranks > 1 && file->ranks > 0 ? tt_exact(file->ranks).text : "");
    }
    tt_write_probe_table(out, &table);
    const char *sums = summary->whole.ranks > 1 ? "Summed over the ranks, so a rate is that of one." : "";
    const char *place =
        *folder ? TT_JOIN(arena, *sums ? " " : "", "Names are in ", tt_printable(arena, folder)) : "";
    if (count > 0 && (*sums || *place)) {
        tt_out_wrapped(out, TT_JOIN(arena, sums, place), 0, TT_PAGE_WIDTH);
    }
}

void tt_write_top_files(tt_out *out, const tt_summary *summary, int64_t most)
{
    const tt_stat *io = summary->whole.stats[TT_IO];
    if (io && io->max > tt_summary_elapsed(summary) / LEAD_SHARE_OF_RUN) {
        write_files(out, summary, "Top files", most);
    }
}

static void write_calls(tt_out *out, const tt_labels *labels)
{
    static const char *const headings[] = {
        "File I/O by region", "time", "max", "at", "bytes", "rate", "calls", "per call", NULL};
    const tt_summary *summary = labels->summary;
    tt_arena *arena = out->arena;
    bool has_ranks = summary->whole.ranks > 1;
    tt_table table = tt_table_new(arena, headings);
    for (int64_t i = 0; i < summary->regions.count; i++) {
        const tt_summary_region *call = &summary->regions.items[i];
        const tt_stat *time = call->stats[TT_IO];
        if (tt_kinds[call->kind].account != TT_ACCOUNT_IO || !time ||
            time->max <= summary->whole.stats[TT_IO]->max / CALL_SHARE_OF_IO) {
            continue;
        }
        tt_table_row(&table, 0, tt_label_of(arena, labels, i), "");
        tt_table_cell(&table, tt_duration(time->mean).text);
        tt_table_cell(&table, has_ranks ? tt_duration(time->max).text : "");
        tt_table_cell(&table, has_ranks ? tt_exact(time->max_rank).text : "");
        tt_table_cell(&table, size_text(arena, call->bytes));
        tt_table_cell(&table, rate_text(arena, call->bytes, time->max));
        tt_table_cell(&table, tt_count(call->calls).text);
        tt_table_cell(&table, size_text(arena, call->bytes / tt_max(call->calls, 1)));
    }
    tt_write_probe_table(out, &table);
    if (table.rows > 0 && has_ranks) {
        tt_out_text(out, "time: the mean of the ranks that call. rate: the bytes of all ranks, in the "
                         "slowest one's time.\n");
    }
}

void tt_write_file_tables(tt_out *out, const tt_labels *labels)
{
    if (labels->summary->whole.stats[TT_IO] && labels->summary->whole.stats[TT_IO_OUTSIDE_MPI]) {
        write_calls(out, labels);
        write_files(out, labels->summary, "Slowest files", MOST_FILES);
    }
}
