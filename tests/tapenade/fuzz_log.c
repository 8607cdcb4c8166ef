/* Any bytes give a table with no negative time, or an error with an offset. */
#include "tapenade/table.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

typedef struct {
    FILE *log;
    tt_tapenade_request request;
} reading;

static void tabulate(tt_arena *arena, void *context)
{
    const reading *job = context;
    tt_tapenade_table table = tt_tapenade_tabulate(arena, job->log, job->request);
    if (table.error && strncmp(table.error, "offset ", strlen("offset ")) != 0) {
        abort();
    }
    TT_EACH (const tt_tapenade_row, row, table.rows) {
        if (row->cells[TT_TAPENADE_TOTAL_TIME] < 0 || row->cells[TT_TAPENADE_FORWARD_TIME] < 0) {
            abort();
        }
    }
    tt_out out = tt_out_to_memory(arena);
    tt_tapenade_write_table(&out, &table);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    for (int whole_log = 0; whole_log <= 1 && size > 0; whole_log++) {
        reading job = {fmemopen((void *)data, size, "rb"), {.whole_log = whole_log}};
        tt_arena arena = {0};
        tt_arena_run(&arena, tabulate, &job);
        tt_arena_free(&arena);
        fclose(job.log);
    }
    return 0;
}
