#include "cli/own_files.h"

#include "base/file.h"
#include "base/message.h"
#include "cli/earlier_runs.h"
#include "cli/output.h"
#include "profile/formats.h"
#include "results/load.h"

#include <dirent.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MOST_LINKS = 40 /* in a chain, as in Linux */
};

bool tt_are_one_file(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && S_ISREG(first.st_mode) &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

static char *folder_of(tt_arena *arena, const char *path)
{
    return dirname(tt_copy_text(arena, path));
}

static const char *last_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static bool is_summary_name(const char *name)
{
    return strcmp(name, "summary.json") == 0 || strcmp(name, "summary.txt") == 0;
}

static bool is_result(const char *path)
{
    return tt_file_head_has(path, "\"" TT_RANK_FORMAT "\"") ||
           tt_file_head_has(path, "\"" TT_SUMMARY_FORMAT "\"");
}

static bool has_rank_file(tt_arena *arena, const char *folder)
{
    DIR *entries = opendir(folder);
    if (!entries) {
        return false;
    }
    bool found = false;
    for (const struct dirent *entry = readdir(entries); entry && !found; entry = readdir(entries)) {
        found =
            tt_rank_file_ending(entry->d_name) && is_result(tt_format(arena, "%s/%s", folder, entry->d_name));
    }
    closedir(entries);
    return found;
}

static bool is_earlier_run(tt_arena *arena, const char *folder)
{
    char real[PATH_MAX];
    return realpath(folder, real) && strcmp(last_name(folder_of(arena, real)), TT_EARLIER_FOLDER) == 0;
}

/* A run writes both summaries. A summary.json on its own is an export, which may be made again. */
static bool holds_run(tt_arena *arena, const char *folder)
{
    bool has_text = access(tt_summary_file_path(arena, folder, "txt"), F_OK) == 0;
    if (is_result(tt_summary_file_path(arena, folder, "json")) &&
        (has_text || is_earlier_run(arena, folder))) {
        return true;
    }
    return has_rank_file(arena, folder);
}

/* Where a symbolic link points; null for anything else. */
static const char *link_target(tt_arena *arena, const char *path)
{
    char target[PATH_MAX];
    ssize_t length = readlink(path, target, sizeof target - 1);
    if (length <= 0) {
        return NULL;
    }
    target[length] = '\0';
    return *target == '/' ? tt_copy_text(arena, target)
                          : tt_format(arena, "%s/%s", folder_of(arena, path), target);
}

/* The file need not exist: one that a killed run lacks would be taken for the run's. */
static bool leads_into_a_run(tt_arena *arena, const char *path)
{
    for (int links = 0; path && links <= MOST_LINKS; links++) {
        const char *name = last_name(path);
        if ((is_summary_name(name) || tt_rank_file_ending(name) || strcmp(name, TT_JOINED_NAME) == 0) &&
            holds_run(arena, folder_of(arena, path))) {
            return true;
        }
        path = link_target(arena, path);
    }
    return false;
}

/* A plain file is replaced, which leaves its other names alone. Through a symbolic link it is written in
 * place, and there is no telling where those names are. */
static bool may_be_hard_link_to_result(tt_arena *arena, const char *path)
{
    struct stat status;
    return link_target(arena, path) && stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
           status.st_nlink > 1 && tt_file_head_has(path, "ticktree");
}

static bool is_input(tt_arena *arena, const char *output, const char *input)
{
    return tt_are_one_file(output, input) ||
           tt_are_one_file(output, tt_summary_file_path(arena, input, "json"));
}

bool tt_spares_run(tt_arena *arena, const char *output, const char *input)
{
    if (tt_is_standard_output(output)) {
        return true;
    }
    if ((input && is_input(arena, output, input)) || leads_into_a_run(arena, output) ||
        may_be_hard_link_to_result(arena, output)) {
        tt_say("%s is one of a run's own files, which are never overwritten; name another output", output);
        return false;
    }
    return true;
}

bool tt_spares_runs(tt_arena *arena, const char *output, char *const *inputs, int count)
{
    for (int i = 0; i < count; i++) {
        if (!tt_spares_run(arena, output, inputs[i])) {
            return false;
        }
    }
    return true;
}
