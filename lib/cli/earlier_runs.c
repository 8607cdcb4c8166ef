#include "cli/earlier_runs.h"

#include "analysis/align.h"
#include "analysis/likeness.h"
#include "base/message.h"
#include "base/options.h"
#include "base/out.h"

#include <dirent.h>
#include <stdlib.h>

typedef TT_LIST(char *) path_list;

static int by_name(const void *a, const void *b)
{
    return strverscmp(*(char *const *)a, *(char *const *)b);
}

static path_list list_earlier(tt_arena *arena, const char *folder)
{
    path_list paths = {0};
    const char *separator = folder[strlen(folder) - 1] == '/' ? "" : "/";
    const char *earlier = tt_format(arena, "%s%s" TT_EARLIER_FOLDER, folder, separator);
    DIR *entries = opendir(earlier);
    if (!entries) {
        return paths;
    }
    for (const struct dirent *entry = readdir(entries); entry; entry = readdir(entries)) {
        if (entry->d_name[0] != '.' && entry->d_type != DT_REG) {
            *TT_PUSH(arena, &paths) = tt_format(arena, "%s/%s", earlier, entry->d_name);
        }
    }
    closedir(entries);
    if (paths.count > 0) {
        qsort((void *)paths.items, (size_t)paths.count, sizeof *paths.items, by_name);
    }
    return paths;
}

/* Null for a run that can be a baseline of the newest. */
static const char *why_no_baseline(tt_arena *arena, const tt_summary *run, const tt_summary *newest)
{
    if (tt_finding_of_kind(run, TT_FINDING_INCOMPLETE)) {
        return "it is incomplete";
    }
    if (run->regions.count == 0) {
        return "it timed no region";
    }
    if (strcmp(run->run.id, newest->run.id) == 0 && run->run.written_at == newest->run.written_at) {
        return "it is a copy of the newest run";
    }
    const char *difference = tt_other_program(arena, run, newest);
    if (!difference) {
        difference = tt_other_size(arena, run, newest);
    }
    if (!difference) {
        difference = tt_other_length(arena, run, newest);
    }
    if (difference) {
        return tt_format(arena, "it %s", difference);
    }
    return tt_align(arena, (const tt_summary *[]){run, newest}, 2).problem;
}

static const tt_summary *read_baseline(tt_arena *arena, const char *path, const tt_summary *newest)
{
    tt_loaded loaded = tt_load(arena, path, &(tt_load_request){0});
    const char *reason =
        loaded.summary ? why_no_baseline(arena, loaded.summary, newest) : loaded.problems.items[0];
    if (reason) {
        tt_say("passed over %s: %s", path, reason);
    }
    return reason ? NULL : loaded.summary;
}

tt_named_runs tt_read_history(tt_arena *arena, int *status)
{
    tt_options_load(false);
    char *folder = tt_copy_text(arena, tt_option_text(TT_OPTION_DIR));
    tt_named_runs newest = tt_read_runs(arena, &folder, 1, status);
    if (newest.count == 0) {
        return (tt_named_runs){0};
    }
    path_list earlier = list_earlier(arena, folder);
    tt_named_runs history = {TT_NEW(arena, const tt_summary *, earlier.count + 1),
                             TT_NEW(arena, char *, earlier.count + 1), 0};
    TT_EACH (char *const, path, earlier) {
        const tt_summary *baseline = read_baseline(arena, *path, newest.runs[0]);
        if (baseline) {
            history.runs[history.count] = baseline;
            history.paths[history.count++] = *path;
        }
    }
    if (history.count == 0) {
        tt_say("%s holds no earlier run%s; run the program there again, or name the runs: ticktree compare "
               "BASE... NEW",
               folder, earlier.count > 0 ? " that is complete and like the newest" : "");
        return history;
    }
    history.runs[history.count] = newest.runs[0];
    history.paths[history.count++] = folder;
    return history;
}
