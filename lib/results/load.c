#include "results/load.h"

#include "base/crew.h"
#include "base/file.h"
#include "profile/joined_file.h"
#include "results/summarize.h"

#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    FILES_WORTH_A_THREAD = 8
};

typedef TT_LIST(const char *) path_list;

/* Of the newest run that has turned up. */
typedef struct {
    const char *id; /* null before the first file */
    int64_t ranks;
    int64_t ranks_found;
    bool *has_rank;
    int64_t written_at;
    int64_t cut_short_at; /* when the latest file of an unfinished run was written */
    tt_merge *merge;      /* once the workers' shares are gathered */
} found_run;

/* What one worker has merged. */
typedef struct {
    const tt_merge *whole; /* that it is a share of */
    tt_merge *merge;
} share;

typedef struct {
    tt_arena *arena;
    const tt_load_request *request;
    tt_loaded loaded;
    found_run run;
    path_list paths;
    tt_joined_file joined; /* if it has a path, the files to merge are its parts for the next */
    tt_integers joined_ranks;
    int64_t files;
    share *shares;
} loader;

typedef struct {
    tt_document document;
    const tt_merge *merge;
    const tt_merge *whole; /* that it belongs in; null if it is passed over */
} rank_file;

static void add_problem(loader *in, const char *path, const char *problem)
{
    *TT_PUSH(in->arena, &in->loaded.problems) = tt_format(in->arena, "%s %s", path, problem);
}

static void begin_run(loader *in, const tt_profile *profile)
{
    in->loaded.other_runs_files += in->run.ranks_found;
    in->loaded.origins.count = 0;
    in->run = (found_run){
        .id = tt_copy_text(in->arena, profile->run.id),
        .ranks = profile->run.ranks,
        .has_rank = TT_NEW(in->arena, bool, profile->run.ranks),
        .merge = TT_NEW(in->arena, tt_merge, 1),
    };
}

/* Returns whether the profile is to be merged. */
static bool admit(loader *in, const char *path, const tt_profile *profile)
{
    found_run *run = &in->run;
    const char *wanted = in->request->run_id;
    bool same_run = run->id && strcmp(profile->run.id, run->id) == 0 && profile->run.ranks == run->ranks;
    bool is_older = !same_run && run->id && profile->written_at <= run->written_at;
    if (is_older || (wanted && strcmp(profile->run.id, wanted) != 0)) {
        in->loaded.other_runs_files++;
        return false;
    }
    if (!same_run) {
        begin_run(in, profile);
    }
    if (run->has_rank[profile->rank]) {
        add_problem(in, path, tt_format(in->arena, "is a second file of rank %" PRId64, profile->rank));
        return false;
    }
    run->has_rank[profile->rank] = true;
    run->ranks_found++;
    run->written_at = tt_max(run->written_at, profile->written_at);
    if (profile->ending >= TT_ENDING_SNAPSHOT) {
        run->cut_short_at = tt_max(run->cut_short_at, profile->written_at);
    }
    if (profile->job && !in->joined.path) {
        *TT_PUSH(in->arena, &in->loaded.origins) = (tt_rank_origin){profile->rank, tt_component_key(profile)};
    }
    return true;
}

static void read_file(tt_arena *scratch, void *context)
{
    tt_task *task = context;
    const loader *in = task->context;
    rank_file *file = task->result = TT_NEW(scratch, rank_file, 1);
    file->document = in->joined.path
                         ? tt_read_joined_rank(scratch, &in->joined, in->joined_ranks.items[task->item])
                         : tt_read_document(scratch, in->paths.items[task->item]);
    file->merge = file->document.profile ? tt_merge_of(scratch, file->document.profile) : NULL;
}

static void judge_file(tt_arena *arena, void *context)
{
    (void)arena;
    const tt_task *task = context;
    loader *in = task->context;
    rank_file *file = task->result;
    const char *path = in->joined.path ? in->joined.path : in->paths.items[task->item];
    if (!file->merge) {
        add_problem(in, path,
                    file->document.problem ? file->document.problem : "is a summary, not a rank file");
    } else if (admit(in, path, file->document.profile)) {
        file->whole = in->run.merge;
    }
    if (in->request->progress) {
        in->request->progress(task->item + 1, in->files, in->request->context);
    }
}

static void add_to_share(tt_arena *own, void *context)
{
    const tt_task *task = context;
    const rank_file *file = task->result;
    share *ours = &((loader *)task->context)->shares[task->worker];
    if (!file->whole) {
        return;
    }
    if (ours->whole != file->whole) {
        tt_arena_free(own);
        *ours = (share){file->whole, TT_NEW(own, tt_merge, 1)};
    }
    tt_merge_combine(own, ours->merge, file->merge);
}

static void gather_share(tt_arena *arena, void *context)
{
    const tt_task *task = context;
    const loader *in = task->context;
    const share *theirs = &in->shares[task->worker];
    if (theirs->whole && theirs->whole == in->run.merge) {
        tt_merge_combine(arena, in->run.merge, theirs->merge);
    }
}

/* Which files count is settled in their order, and the merge is the same in any grouping. So the number of
 * threads changes nothing. */
static void merge_files(loader *in, int64_t count)
{
    int workers = (int)tt_max(tt_min(in->request->threads, count / FILES_WORTH_A_THREAD), 1);
    in->files = count;
    in->shares = TT_NEW(in->arena, share, workers);
    tt_crew_run(in->arena, &(tt_crew){count, workers, read_file, judge_file, add_to_share, gather_share, in});
}

/* For the ranks that have no file of their own. */
static void merge_parts(loader *in, tt_joined_file file)
{
    bool same_run = in->run.id && strcmp(file.run_id, in->run.id) == 0 && file.ranks == in->run.ranks;
    if (!same_run && in->run.id && file.written_at <= in->run.written_at) {
        return;
    }
    for (int64_t rank = 0; rank < file.ranks; rank++) {
        if (!same_run || !in->run.has_rank[rank]) {
            *TT_PUSH(in->arena, &in->joined_ranks) = rank;
        }
    }
    in->joined = file;
    merge_files(in, in->joined_ranks.count);
}

static void merge_joined_file(loader *in, const char *path)
{
    tt_joined_file file = tt_open_joined_file(in->arena, path);
    if (file.problem) {
        add_problem(in, path, file.problem);
    } else if (file.run_id) {
        merge_parts(in, file);
    }
    tt_close_joined_file(&file);
}

static void summarize_ranks(loader *in)
{
    if (!in->run.id) {
        return;
    }
    tt_integers missing = {0};
    TT_RESERVE(in->arena, &missing, in->run.ranks - in->run.ranks_found);
    for (int64_t rank = 0; rank < in->run.ranks; rank++) {
        if (!in->run.has_rank[rank]) {
            *TT_PUSH(in->arena, &missing) = rank;
        }
    }
    in->loaded.summary = tt_summarize(in->arena, in->run.merge, &missing);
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
    return in->run.id && in->run.ranks_found == in->run.ranks && in->run.cut_short_at == 0;
}

/* Whether the run's own summary knows more than the rank files that are here. */
static bool is_fuller_than_ranks(const loader *in, const tt_summary *summary)
{
    bool died_later = summary->run.written_at < in->run.cut_short_at;
    return !died_later &&
           (summary->run.few_rank_files || !tt_finding_of_kind(summary, TT_FINDING_INCOMPLETE) ||
            summary->whole.ranks > in->run.ranks_found);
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
    bool same_run = in->run.id && strcmp(document.summary->run.id, in->run.id) == 0;
    bool is_older = in->run.id && document.summary->run.written_at < in->run.written_at;
    if (same_run ? !is_fuller_than_ranks(in, document.summary) : is_older) {
        return;
    }
    if (!same_run) {
        in->loaded.other_runs_files += in->run.ranks_found;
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
    in->paths = list_rank_files(in, folder);
    if (in->request->most_files > 0 && in->paths.count > in->request->most_files) {
        in->loaded.has_too_many_files = true;
        return;
    }
    merge_files(in, in->paths.count);
    if (!in->request->run_id) {
        consider_summary_file(in, folder);
    }
    if (!in->request->run_id && !in->loaded.summary) {
        merge_joined_file(in, tt_joined_file_path(in->arena, folder));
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
        if (admit(in, path, document.profile)) {
            tt_merge_add(in->arena, in->run.merge, document.profile);
        }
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
    } else if (tt_is_joined_file(path)) {
        merge_joined_file(&in, path);
        summarize_ranks(&in);
    } else {
        load_file(&in, path);
    }
    return in.loaded;
}
