/* The lead of a long summary: the head, and as much of the tables as fits. */
#include "base/text.h"
#include "profile/spread.h"
#include "report/text.h"
#include "report/views.h"

#define LARGE_SHARE 0.01 /* of the run, on some rank */

enum {
    MOST_TREE_ROWS = 40,
    TREE_ROWS_PER_TOP_REGION = 3,
    TREE_ROWS_PER_HOT_SPOT = 4,
    TREE_ROWS_PER_FILE = 15,
    TREE_ROWS_PER_MPI_CALL = 5
};

/* A time that at most `rows` regions reach on their slowest rank. */
static int64_t threshold_for(tt_arena *arena, const tt_summary *summary, int64_t rows)
{
    int64_t count = summary->regions.count;
    int64_t large = tt_round(LARGE_SHARE * (double)tt_summary_elapsed(summary));
    tt_integers times = {0};
    for (int64_t i = 0; i < count; i++) {
        int64_t time = summary->regions.items[i].stats[TT_WALL]->max;
        if (time >= large) {
            *TT_PUSH(arena, &times) = time;
        }
    }
    if (times.count <= rows) {
        return tt_max(large, 1);
    }
    tt_quantile(times.items, times.count, 0); /* sorts them */
    return tt_sum(times.items[times.count - rows - 1], 1);
}

static const char *render(tt_arena *arena, const tt_labels *labels, const char *head, int64_t rows,
                          tt_style style)
{
    tt_out lead = tt_out_to_memory(arena);
    tt_out_text(&lead, head);
    tt_write_top_regions(&lead, labels, tt_min(1 + rows / TREE_ROWS_PER_TOP_REGION, TT_TOP_REGIONS));
    tt_write_top_hot_spots(&lead, labels->summary, tt_min(1 + rows / TREE_ROWS_PER_HOT_SPOT, TT_TOP_REGIONS));
    tt_write_top_mpi_calls(&lead, labels, tt_min(1 + rows / TREE_ROWS_PER_MPI_CALL, TT_TOP_REGIONS / 2));
    tt_write_top_files(&lead, labels->summary, 1 + rows / TREE_ROWS_PER_FILE);
    tt_write_large_regions(&lead, labels, threshold_for(arena, labels->summary, rows), style);
    return tt_out_string(&lead);
}

void tt_write_lead(tt_out *out, const tt_labels *labels, int64_t lines, tt_style style)
{
    tt_out head = tt_out_to_memory(out->arena);
    tt_write_summary_head(&head, labels->summary);
    const char *lead = NULL;
    for (int64_t rows = MOST_TREE_ROWS, excess = 1; excess > 0 && rows > 0;) {
        lead = render(out->arena, labels, tt_out_string(&head), rows, style);
        excess = tt_count_lines(lead) - lines;
        rows -= tt_min(1 + excess / 2, 1 + rows / 4); /* a long name takes several lines */
    }
    tt_out_bytes(out, lead, tt_lines_fit(lead, lines));
}
