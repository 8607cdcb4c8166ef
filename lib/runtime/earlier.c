#include "runtime/earlier.h"

#include "base/file.h"
#include "base/folder.h"
#include "base/message.h"
#include "base/text.h"
#include "profile/file_names.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    RUNS_KEPT = 10, /* with a summary, and as many without */
    NUMBER_DIGITS = 6,
    /* A run's start waits for the move. More rank files than this stay, to be overwritten or passed over. */
    MOST_FILES_MOVED = 4096
};

/* The extension of a result's name; null for any other name. */
static const char *result_extension(const char *name)
{
    if (tt_after_prefix(name, TT_JOINED_NAME)) {
        return strchr(name, '.') + 1;
    }
    const char *rank = tt_after_prefix(name, "rank-");
    if (!rank) {
        return tt_after_prefix(name, "summary.");
    }
    size_t digits = strspn(rank, "0123456789");
    return digits > 0 ? tt_after_prefix(rank + digits, ".") : NULL;
}

static bool is_result(const char *name)
{
    const char *extension = result_extension(name);
    return strcmp(name, "summary.html") == 0 ||
           (extension && (strcmp(extension, "json") == 0 || strcmp(extension, "txt") == 0));
}

bool tt_is_partial_result(const char *name)
{
    const char *extension = result_extension(name);
    return extension &&
           (tt_after_prefix(extension, "json" TT_PARTIAL) || tt_after_prefix(extension, "txt" TT_PARTIAL) ||
            tt_after_prefix(extension, "html" TT_PARTIAL));
}

static bool is_summary(const char *name)
{
    return tt_after_prefix(name, "summary.") != NULL;
}

static bool has_summary(tt_arena *scratch, const char *folder)
{
    return access(TT_JOIN(scratch, folder, "/summary.json"), F_OK) == 0;
}

/* Files that the user has put there stay, and so does their folder. */
static void remove_results(tt_arena *scratch, const char *folder, bool keeps_summary)
{
    tt_entries names = tt_list_folder(scratch, folder);
    TT_EACH (const char *, name, names) {
        if (is_result(*name) && !(keeps_summary && is_summary(*name))) {
            unlink(TT_JOIN(scratch, folder, "/", *name));
        }
    }
    rmdir(folder);
}

/* Falling. Folders that the user has named otherwise are not ours to prune. */
static tt_integers run_numbers(tt_arena *scratch, const char *earlier)
{
    tt_entries names = tt_list_folder(scratch, earlier);
    tt_integers numbers = {0};
    TT_EACH (const char *, name, names) {
        int64_t number = tt_leading_number(*name);
        if (strcmp(*name, tt_integer_text(scratch, number, NUMBER_DIGITS)) != 0) {
            continue;
        }
        int64_t *at = TT_PUSH(scratch, &numbers);
        for (; at > numbers.items && at[-1] < number; at--) {
            *at = at[-1];
        }
        *at = number;
    }
    return numbers;
}

static const char *run_folder(tt_arena *scratch, const char *earlier, int64_t number)
{
    return TT_JOIN(scratch, earlier, "/", tt_integer_text(scratch, number, NUMBER_DIGITS));
}

/* Runs that were killed are counted apart, so that a series of crashes cannot push out the baselines. */
static void prune(tt_arena *scratch, const char *earlier)
{
    tt_integers numbers = run_numbers(scratch, earlier);
    int64_t finished = 0;
    int64_t unfinished = 0;
    TT_EACH (const int64_t, number, numbers) {
        const char *folder = run_folder(scratch, earlier, *number);
        if (!has_summary(scratch, folder)) {
            if (++unfinished > RUNS_KEPT) {
                remove_results(scratch, folder, false);
            }
        } else if (++finished > 1) {
            remove_results(scratch, folder, finished <= RUNS_KEPT);
        }
    }
}

/* Links and pipes are the user's way of sending results elsewhere. */
static bool is_plain_file(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 && S_ISREG(status.st_mode);
}

static void keep_as_earlier_run(tt_arena *scratch, const char *folder, tt_entries results, bool was_finished)
{
    const char *earlier = TT_JOIN(scratch, folder, "/earlier");
    tt_integers numbers = run_numbers(scratch, earlier);
    const char *kept = run_folder(scratch, earlier, numbers.count > 0 ? tt_sum(numbers.items[0], 1) : 1);
    if (tt_make_folders(kept) != 0) {
        return;
    }
    TT_EACH (const char *, name, results) {
        (void)rename(TT_JOIN(scratch, folder, "/", *name), TT_JOIN(scratch, kept, "/", *name));
    }
    if (!was_finished) {
        TT_SAY_PLAINLY("this folder held rank files without a summary; they are now in ", kept);
    }
    prune(scratch, earlier);
}

bool tt_move_results_aside(tt_arena *scratch, const char *folder)
{
    tt_entries links = {0};
    tt_entries names = tt_list_folder_and_links(scratch, folder, &links);
    bool was_finished = has_summary(scratch, folder);
    bool moves_rank_files = !was_finished || names.count <= MOST_FILES_MOVED;
    bool has_only_files = true;
    TT_EACH (const char *, link, links) {
        has_only_files &= !is_result(*link); /* even among files that are too many to look at */
    }
    tt_entries results = {0};
    TT_EACH (const char *, name, names) {
        bool is_moved = is_result(*name) && (moves_rank_files || !tt_after_prefix(*name, "rank-"));
        if (tt_is_partial_result(*name)) {
            unlink(TT_JOIN(scratch, folder, "/", *name));
        } else if (is_moved && is_plain_file(TT_JOIN(scratch, folder, "/", *name))) {
            *TT_PUSH(scratch, &results) = *name;
        } else if (is_moved) {
            has_only_files = false;
        }
    }
    if (results.count > 0) {
        keep_as_earlier_run(scratch, folder, results, was_finished);
    }
    return has_only_files;
}

void tt_move_results(tt_arena *scratch, const char *from, const char *to)
{
    if (tt_make_folders(to) != 0) {
        return;
    }
    tt_move_results_aside(scratch, to);
    tt_entries names = tt_list_folder(scratch, from);
    TT_EACH (const char *, name, names) {
        if (is_result(*name)) {
            (void)rename(TT_JOIN(scratch, from, "/", *name), TT_JOIN(scratch, to, "/", *name));
        }
    }
}
