#include "cli/rank_files.h"

#include "base/file.h"
#include "base/folder.h"
#include "base/message.h"
#include "base/text.h"
#include "profile/joined_file.h"
#include "results/load.h"
#include "results/selection.h"

#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

static bool has_met_bad_part;

bool tt_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static bool is_of_run(const tt_rank_files *files, const char *id, int64_t ranks)
{
    return id && strcmp(id, files->run.id) == 0 && ranks == files->run.ranks;
}

/* Where the summary has stood for the run, nobody has looked at the joined file yet. */
static void say_first_problem(const char *path, const char *problem)
{
    if (problem && !has_met_bad_part) {
        has_met_bad_part = true;
        tt_say("%s %s", path, problem);
    }
}

/* Without a path, unless there is one of this run. */
static tt_joined_file joined_file(tt_arena *arena, const tt_rank_files *files)
{
    const char *path = tt_is_folder(files->path) ? tt_joined_file_path(arena, files->path) : files->path;
    if (path == files->path && !tt_is_joined_file(path)) {
        return (tt_joined_file){0};
    }
    tt_joined_file file = tt_open_joined_file(arena, path);
    say_first_problem(path, file.problem);
    if (!is_of_run(files, file.run_id, file.ranks)) {
        tt_close_joined_file(&file);
        return (tt_joined_file){0};
    }
    return file;
}

/* By rank. One listing costs a parallel file system far less than a look for each of 100,000 ranks. */
static const bool *list_own_files(tt_arena *arena, const char *folder, int64_t ranks)
{
    bool *has_file = TT_NEW(arena, bool, ranks);
    tt_entries names = tt_list_folder(arena, folder);
    TT_EACH (const char *, name, names) {
        int64_t rank =
            tt_rank_file_ending(*name) ? tt_leading_number(tt_after_prefix(*name, "rank-")) : ranks;
        if (rank < ranks) {
            has_file[rank] = true;
        }
    }
    return has_file;
}

/* `rank` is TT_NONE for any. */
static const tt_profile *read_own_file(tt_arena *arena, const tt_rank_files *files, const char *file,
                                       int64_t rank)
{
    const tt_profile *profile = tt_read_document(arena, file).profile;
    bool is_wanted = profile && is_of_run(files, profile->run.id, profile->run.ranks) &&
                     (rank == TT_NONE || profile->rank == rank);
    return is_wanted ? profile : NULL;
}

/* A rank's own file may be newer than its part of the joined one. */
static const tt_profile *read_rank(tt_arena *arena, const tt_rank_files *files, const tt_joined_file *joined,
                                   int64_t rank, bool may_have_file)
{
    const tt_profile *own =
        may_have_file ? read_own_file(arena, files, tt_rank_file_path(arena, files->path, rank, "json"), rank)
                      : NULL;
    if (own || rank >= joined->ranks) {
        return own;
    }
    tt_document part = tt_read_joined_rank(arena, joined, rank);
    say_first_problem(joined->path, part.problem);
    return part.profile;
}

static void visit_files(tt_arena *arena, const tt_rank_source *source, tt_rank_visitor *visit, void *context)
{
    const tt_rank_files *files = (const tt_rank_files *)source;
    tt_joined_file joined = joined_file(arena, files);
    bool has_many = joined.path || tt_is_folder(files->path);
    int64_t first = files->rank == TT_NONE ? 0 : files->rank;
    int64_t last = has_many && files->rank == TT_NONE ? files->run.ranks - 1 : first;
    const bool *has_file = last > first ? list_own_files(arena, files->path, files->run.ranks) : NULL;
    bool wanted = true;
    tt_arena scratch = tt_arena_scratch(arena);
    for (int64_t rank = first; wanted && rank <= last; rank++) {
        const tt_profile *profile =
            has_many ? read_rank(&scratch, files, &joined, rank, !has_file || has_file[rank])
                     : read_own_file(&scratch, files, files->path, files->rank);
        if (profile && files->thread != TT_NONE) {
            profile = tt_profile_of_thread(&scratch, profile, files->thread);
        }
        if (profile) {
            wanted = visit(&scratch, profile, context);
        }
        tt_arena_clear(&scratch);
    }
    tt_arena_free(&scratch);
    tt_close_joined_file(&joined);
}

bool tt_has_met_bad_part(void)
{
    return has_met_bad_part;
}

tt_rank_files tt_rank_files_at(const char *path, int64_t rank, int64_t thread)
{
    return (tt_rank_files){{visit_files}, path, {"", "", 0}, rank, thread};
}

static bool may_be_of_another_run(const char *file, const tt_run_identity *run)
{
    return access(file, F_OK) == 0 && !tt_file_head_has(file, run->id);
}

bool tt_identify_run(tt_arena *arena, tt_rank_files *files)
{
    if (files->rank == TT_NONE) {
        return false;
    }
    const char *file = tt_rank_file_path(arena, files->path, files->rank, "json");
    const tt_profile *profile = tt_read_document(arena, file).profile;
    if (!profile || may_be_of_another_run(tt_summary_file_path(arena, files->path, "json"), &profile->run)) {
        return false;
    }
    const bool *has_file = list_own_files(arena, files->path, profile->run.ranks);
    for (int64_t rank = 0; rank < profile->run.ranks; rank++) {
        if (has_file[rank] &&
            may_be_of_another_run(tt_rank_file_path(arena, files->path, rank, "json"), &profile->run)) {
            return false;
        }
    }
    files->run = profile->run;
    return true;
}

static bool note_one(tt_arena *scratch, const tt_profile *profile, void *found)
{
    (void)scratch;
    (void)profile;
    *(bool *)found = true;
    return false;
}

bool tt_has_rank_files(tt_arena *arena, const tt_rank_files *files)
{
    bool found = false;
    visit_files(arena, &files->source, note_one, &found);
    return found;
}

int64_t tt_count_rank_files(tt_arena *arena, const tt_rank_files *files)
{
    tt_joined_file joined = joined_file(arena, files);
    tt_close_joined_file(&joined);
    if (joined.path) {
        return files->run.ranks;
    }
    int64_t count = 0;
    for (int64_t rank = 0; rank < files->run.ranks; rank++) {
        count += tt_file_head_has(tt_rank_file_path(arena, files->path, rank, "json"), files->run.id);
    }
    return count;
}

typedef struct {
    tt_arena *arena;
    tt_merge *merge;
} merging;

static bool merge_one(tt_arena *scratch, const tt_profile *profile, void *context)
{
    (void)scratch;
    merging *into = context;
    tt_merge_add(into->arena, into->merge, profile);
    return true;
}

static void explain_absence(tt_arena *arena, tt_rank_files files)
{
    int64_t thread = files.thread;
    files.thread = TT_NONE;
    if (has_met_bad_part) {
        return;
    }
    if (files.rank >= files.run.ranks) {
        tt_say("there is no rank %" PRId64 ": the last of this run is %" PRId64, files.rank,
               files.run.ranks - 1);
    } else if (tt_has_rank_files(arena, &files)) {
        tt_say("no thread %" PRId64 " recorded anything%s", thread,
               files.rank == TT_NONE ? "" : " on that rank");
    } else if (files.rank != TT_NONE) {
        tt_say("%s has no rank file for rank %" PRId64 " of this run", files.path, files.rank);
    } else {
        tt_say("--thread needs the rank files, and %s has none", files.path);
    }
}

const tt_summary *tt_read_part(tt_arena *arena, const tt_rank_files *files)
{
    merging into = {arena, TT_NEW(arena, tt_merge, 1)};
    visit_files(arena, &files->source, merge_one, &into);
    if (into.merge->run.work.count == 0) {
        explain_absence(arena, *files);
        return NULL;
    }
    return tt_summarize_part(arena, into.merge);
}
