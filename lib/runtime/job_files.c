#include "runtime/job_files.h"

#include "base/file.h"
#include "base/message.h"
#include "base/text.h"
#include "profile/formats.h"
#include "runtime/earlier.h"
#include "runtime/files.h"
#include "runtime/identity.h"

#include <errno.h>
#include <unistd.h>

static bool lies_in(const char *file, const char *folder)
{
    const char *name = tt_after_prefix(file, folder);
    return name && name[0] == '/' && !strchr(name + 1, '/');
}

static void remove_rank_files(tt_arena *arena, const char *json)
{
    char *text = tt_copy_text(arena, json);
    stpcpy(strrchr(text, '.'), ".txt");
    unlink(json);
    unlink(text);
}

/* A rank's new number is never above its old, so no file is overwritten before it has been read. */
static void write_renumbered(tt_arena *arena, const tt_found_component *component, const char *folder,
                             bool keeps_originals)
{
    const tt_file_list *files = &component->world_files;
    if (!lies_in(files->items[0], folder)) {
        tt_move_results_aside(arena, folder);
    }
    for (int64_t rank = 0; rank < files->count; rank++) {
        tt_arena scratch = tt_arena_scratch(arena);
        const tt_profile *profile =
            tt_read_renumbered(&scratch, files, rank, component->summary->run.job->first_rank);
        bool is_written = profile && tt_write_rank_files_in(&scratch, folder, profile) == 0;
        bool is_replaced = strcmp(files->items[rank], tt_rank_file_path(&scratch, folder, rank, "json")) == 0;
        if (is_written && !is_replaced && !keeps_originals) {
            remove_rank_files(&scratch, files->items[rank]);
        }
        tt_arena_free(&scratch);
    }
    tt_write_summary_files_in(arena, folder, component->summary);
}

/* Ranks that gave way to another component took a subfolder by their program's name, which may be another's
 * too. */
static void remove_makeshift_folder(tt_arena *arena, const char *top, const tt_found_component *component)
{
    char *folder = tt_copy_text(arena, component->world_files.items[0]);
    *strrchr(folder, '/') = '\0';
    if (strcmp(folder, top) != 0) {
        unlink(tt_claim_path(arena, folder, component->summary->run.job->id));
        rmdir(folder);
    }
}

/* A job without communicators keeps its ranks' files where any run has them. */
static void give_folders(tt_arena *arena, const char *top, const tt_found_components *components)
{
    bool has_communicators = false;
    TT_EACH (const tt_found_component, component, *components) {
        has_communicators |= component->source && component->summary->run.job->has_communicator;
    }
    TT_EACH (const tt_found_component, component, *components) {
        const char *folder = TT_JOIN(arena, top, "/", component->folder);
        if (strcmp(component->folder, ".") == 0) {
            continue;
        }
        if (!component->source) {
            write_renumbered(arena, component, folder, !has_communicators);
            remove_makeshift_folder(arena, top, component);
        } else if (strcmp(component->source, folder) != 0) {
            tt_move_results(arena, component->source, folder);
        }
    }
}

void tt_write_job_files(tt_arena *arena, const char *folder, const tt_loaded_job *job, bool is_first_summary)
{
    give_folders(arena, folder, &job->components);
    if (job->loaded.summary) {
        tt_publish_summary(arena, folder, job->loaded.summary,
                           (tt_publication){is_first_summary, job->components.count > 0});
    }
}

/* Components may pass through an interval's folder in turn, and each is then the last for a while. */
static void remove_outdated_summary(tt_arena *scratch, const char *folder, const char *job)
{
    const char *path = tt_summary_file_path(scratch, folder, "json");
    if (tt_file_head_has(path, TT_JOIN(scratch, "\"run\":{\"id\":\"", job))) {
        unlink(path);
    }
}

static void write_if_last(tt_arena *scratch, void *is_exit)
{
    tt_claim *claim = tt_claim_of_coupled_job();
    tt_holders others = tt_claim_holders(claim);
    if (others == TT_HELD_BY_SOME || (others == TT_HOLDERS_UNKNOWN && tt_whoami()->rank != 0)) {
        return;
    }
    tt_load_request request = {.job_id = tt_run_id(scratch, tt_whoami()->job),
                               .moves_files = true,
                               .prefers_summary = true,
                               .most_files = TT_MOST_RANKS_MERGED_AT_EXIT};
    remove_outdated_summary(scratch, claim->folder, request.job_id);
    tt_loaded_job job = tt_load_job(scratch, claim->folder, &request);
    if (job.loaded.has_too_many_files) {
        tt_say("for the summary of all components, run: ticktree report %s", claim->folder);
    } else if (job.components.count > 0 &&
               (*(bool *)is_exit || strcmp(job.components.items->folder, ".") != 0)) {
        tt_write_job_files(scratch, claim->folder, &job, true);
    }
}

void tt_leave_job(tt_arena *scratch, bool is_exit)
{
    tt_claim *claim = tt_claim_of_coupled_job();
    if (!claim || !claim->file.path || (!claim->lock && tt_whoami()->rank != 0) || !tt_can_read_documents()) {
        return;
    }
    if (!tt_claim_leave_in_turn(scratch, claim, write_if_last, &is_exit)) {
        tt_say_unwritten("the job's summary", ENOMEM);
    }
}
