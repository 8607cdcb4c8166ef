#include "results/load.h"

#include "base/file.h"
#include "profile/formats.h"
#include "results/summarize.h"

#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    tt_arena *arena;
    const tt_load_request *request;
    tt_loaded loaded;
    tt_merge *merge;
    const char *run_id;
    bool *has_rank;
    int64_t cut_short_at; /* when the latest file of an unfinished run was written */
} loader;

static void add_problem(loader *in, const char *path, const char *problem)
{
    *TT_PUSH(in->arena, &in->loaded.problems) = tt_format(in->arena, "%s %s", path, problem);
}

static void forget_run(loader *in)
{
    if (in->merge) {
        in->loaded.other_runs_files += in->merge->run.work.count;
        if (in->request->restart) {
            in->request->restart(in->request->context);
        }
    }
}

static void begin_run(loader *in, const tt_profile *profile)
{
    forget_run(in);
    in->merge = TT_NEW(in->arena, tt_merge, 1);
    in->run_id = tt_copy_text(in->arena, profile->run.id);
    in->has_rank = TT_NEW(in->arena, bool, profile->run.ranks);
    in->cut_short_at = 0;
    in->loaded.origins.count = 0;
}

static void add_profile(loader *in, const char *path, const tt_profile *profile)
{
    const char *wanted = in->request->run_id;
    bool same_run =
        in->merge && strcmp(profile->run.id, in->run_id) == 0 && profile->run.ranks == in->merge->run.ranks;
    bool is_older = !same_run && in->merge && profile->written_at <= in->merge->run.written_at;
    if (is_older || (wanted && strcmp(profile->run.id, wanted) != 0)) {
        in->loaded.other_runs_files++;
        return;
    }
    if (!same_run) {
        begin_run(in, profile);
    }
    if (in->has_rank[profile->rank]) {
        add_problem(in, path, tt_format(in->arena, "is a second file of rank %" PRId64, profile->rank));
        return;
    }
    in->has_rank[profile->rank] = true;
    if (profile->ending >= TT_ENDING_SNAPSHOT) {
        in->cut_short_at = tt_max(in->cut_short_at, profile->written_at);
    }
    if (profile->job) {
        *TT_PUSH(in->arena, &in->loaded.origins) = (tt_rank_origin){profile->rank, tt_component_key(profile)};
    }
    tt_merge_add(in->arena, in->merge, profile);
    if (in->request->visit) {
        in->request->visit(profile, in->request->context);
    }
}

static void add_rank_file(loader *in, const char *path)
{
    tt_arena scratch = tt_arena_scratch(in->arena);
    tt_document document = tt_read_document(&scratch, path);
    if (document.profile) {
        add_profile(in, path, document.profile);
    } else {
        add_problem(in, path, document.problem ? document.problem : "is a summary, not a rank file");
    }
    tt_arena_free(&scratch);
}

static void summarize_ranks(loader *in)
{
    if (!in->merge) {
        return;
    }
    tt_integers missing = {0};
    TT_RESERVE(in->arena, &missing, in->merge->run.ranks - in->merge->run.work.count);
    for (int64_t rank = 0; rank < in->merge->run.ranks; rank++) {
        if (!in->has_rank[rank]) {
            *TT_PUSH(in->arena, &missing) = rank;
        }
    }
    in->loaded.summary = tt_summarize(in->arena, in->merge, &missing);
}

const char *tt_rank_file_ending(const char *name)
{
    static const char prefix[] = "rank-";
    if (strncmp(name, prefix, sizeof prefix - 1) != 0) {
        return NULL;
    }
    const char *number = name + sizeof prefix - 1;
    size_t digits = strspn(number, "0123456789");
    return digits > 0 && number[digits] == '.' ? number + digits + 1 : NULL;
}

static bool is_rank_file(const char *name)
{
    const char *ending = tt_rank_file_ending(name);
    return ending && strcmp(ending, "json") == 0;
}

static int by_rank_number(const void *left, const void *right)
{
    const char *a = *(const char *const *)left;
    const char *b = *(const char *const *)right;
    return strlen(a) != strlen(b) ? TT_COMPARE(strlen(a), strlen(b)) : strcmp(a, b);
}

typedef TT_LIST(const char *) path_list;

static path_list list_rank_files(loader *in, const char *folder)
{
    path_list paths = {0};
    DIR *entries = opendir(folder);
    if (!entries) {
        add_problem(in, folder, tt_format(in->arena, "cannot be read: %s", strerror(errno)));
        return paths;
    }
    const char *separator = folder[strlen(folder) - 1] == '/' ? "" : "/";
    for (const struct dirent *entry = readdir(entries); entry; entry = readdir(entries)) {
        if (is_rank_file(entry->d_name)) {
            *TT_PUSH(in->arena, &paths) = tt_format(in->arena, "%s%s%s", folder, separator, entry->d_name);
        }
    }
    closedir(entries);
    if (paths.count > 0) {
        qsort((void *)paths.items, (size_t)paths.count, sizeof *paths.items, by_rank_number);
    }
    return paths;
}

static bool has_whole_run(const loader *in)
{
    return in->merge && in->merge->run.work.count == in->merge->run.ranks && in->cut_short_at == 0;
}

/* Whether the run's own summary knows more than the rank files that are here. */
static bool is_fuller_than_ranks(const loader *in, const tt_summary *summary)
{
    bool died_later = summary->run.written_at < in->cut_short_at;
    return !died_later &&
           (summary->run.few_rank_files || !tt_finding_of_kind(summary, TT_FINDING_INCOMPLETE) ||
            summary->whole.ranks > in->merge->run.work.count);
}

/* A large run leaves few rank files, and hosts that do not share the folder each keep their own. The summary
 * then stands, unless the run went on and died, or a newer run has left rank files. */
static void consider_summary_file(loader *in, const char *folder)
{
    const char *path = tt_summary_file_path(in->arena, folder, "json");
    if (access(path, F_OK) != 0 || (has_whole_run(in) && !tt_file_head_has(path, "\"few_rank_files\""))) {
        return;
    }
    tt_document document = tt_read_document(in->arena, path);
    if (!document.summary) {
        add_problem(in, path, document.problem ? document.problem : "is a rank file, not a summary");
        return;
    }
    bool same_run = in->merge && strcmp(document.summary->run.id, in->run_id) == 0;
    bool is_older = in->merge && document.summary->run.written_at < in->merge->run.written_at;
    if (same_run ? !is_fuller_than_ranks(in, document.summary) : is_older) {
        return;
    }
    if (!same_run) {
        forget_run(in);
    }
    in->loaded.summary = document.summary;
    in->loaded.from_summary_file = true;
}

static bool take_summary_of_component(loader *in, const char *folder)
{
    tt_summary *summary =
        tt_read_document(in->arena, tt_summary_file_path(in->arena, folder, "json")).summary;
    in->loaded.from_summary_file = summary && tt_is_one_component(summary);
    in->loaded.summary = in->loaded.from_summary_file ? summary : NULL;
    return in->loaded.from_summary_file;
}

static void load_folder(loader *in, const char *folder)
{
    in->loaded.is_folder = true;
    if (in->request->prefers_summary && take_summary_of_component(in, folder)) {
        return;
    }
    path_list paths = list_rank_files(in, folder);
    if (in->request->most_files > 0 && paths.count > in->request->most_files) {
        in->loaded.has_too_many_files = true;
        return;
    }
    for (int64_t i = 0; i < paths.count; i++) {
        add_rank_file(in, paths.items[i]);
        if (in->request->progress) {
            in->request->progress(i + 1, paths.count, in->request->context);
        }
    }
    if (!in->request->run_id) {
        consider_summary_file(in, folder);
    }
    if (!in->loaded.summary) {
        summarize_ranks(in);
    }
    if (!in->loaded.summary && in->loaded.problems.count == 0) {
        in->loaded.is_empty = true;
        add_problem(in, folder, "holds no ticktree results: no rank-NNNNNN.json and no summary.json");
    }
}

static void load_file(loader *in, const char *path)
{
    tt_document document = tt_read_document(in->arena, path);
    if (document.profile) {
        add_profile(in, path, document.profile);
        summarize_ranks(in);
    } else if (document.summary) {
        in->loaded.summary = document.summary;
        in->loaded.from_summary_file = true;
    } else {
        add_problem(in, path, document.problem);
    }
}

tt_loaded tt_load(tt_arena *arena, const char *path, const tt_load_request *request)
{
    loader in = {.arena = arena, .request = request};
    struct stat status;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
        load_folder(&in, path);
    } else {
        load_file(&in, path);
    }
    return in.loaded;
}
