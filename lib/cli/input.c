#include "cli/input.h"

#include "base/crew.h"
#include "base/message.h"
#include "base/units.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "record/clock.h"
#include "results/job_folder.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

enum {
    PROBLEMS_NAMED = 10,
    QUIET_MS = 300, /* a merge shorter than this shows no progress */
    REDRAW_MS = 100
};

typedef struct {
    int64_t next_draw_ms;
    bool drawn;
} progress_line;

static int64_t now_ms(void)
{
    return tt_monotonic_ns() / 1000000;
}

static void draw_progress(int64_t files_read, int64_t files, void *context)
{
    progress_line *line = context;
    if (now_ms() >= line->next_draw_ms) {
        fprintf(stderr, "\rticktree: read %" PRId64 " of %" PRId64 " rank files", files_read, files);
        *line = (progress_line){now_ms() + REDRAW_MS, true};
    }
}

const tt_summary *tt_read_run(tt_arena *arena, const char *path, int *status)
{
    progress_line line = {.next_draw_ms = now_ms() + QUIET_MS};
    tt_load_request request = {.threads = tt_usable_processors(),
                               .progress = tt_is_terminal(STDERR_FILENO) ? draw_progress : NULL,
                               .context = &line};
    tt_loaded loaded = tt_load_job(arena, path, &request).loaded;
    if (line.drawn) {
        fputs("\r\033[K", stderr);
    }
    for (int64_t i = 0; i < tt_min(loaded.problems.count, PROBLEMS_NAMED); i++) {
        tt_say("%s", loaded.problems.items[i]);
    }
    if (loaded.problems.count > PROBLEMS_NAMED) {
        tt_say("and %" PRId64 " more files cannot be used", loaded.problems.count - PROBLEMS_NAMED);
    }
    if (loaded.other_runs_files > 0) {
        tt_say("%s: passed over %s of earlier runs", path,
               tt_counted(arena, loaded.other_runs_files, "rank file"));
    }
    if (loaded.problems.count > 0 || !loaded.summary) {
        *status = TT_EXIT_ERROR;
    }
    return loaded.summary;
}

tt_named_runs tt_read_runs(tt_arena *arena, char **paths, int count, int *status)
{
    const tt_summary **runs = TT_NEW(arena, const tt_summary *, count);
    bool all_read = true;
    for (int i = 0; i < count; i++) {
        runs[i] = tt_read_run(arena, paths[i], status);
        if (runs[i] && runs[i]->regions.count == 0) {
            tt_say("%s timed no region", paths[i]);
            *status = TT_EXIT_ERROR;
            runs[i] = NULL;
        }
        all_read = all_read && runs[i];
    }
    return (tt_named_runs){runs, paths, all_read ? count : 0};
}
