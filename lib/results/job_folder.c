#include "results/job_folder.h"

#include "base/file.h"
#include "base/folder.h"
#include "base/text.h"
#include "profile/formats.h"
#include "results/job_summary.h"
#include "results/summarize.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>

typedef struct {
    tt_rank_origin origin;
    const char *folder;
} world_rank;

typedef struct {
    const char *folder;
    tt_loaded loaded;
} candidate;

typedef struct {
    tt_arena *arena;
    const tt_load_request *request;
    tt_loaded_job job;
    TT_LIST(candidate) candidates;
    TT_LIST(world_rank) world_ranks;
} finder;

static const tt_job_place *place_of(const tt_loaded *loaded)
{
    return loaded->summary ? loaded->summary->run.job : NULL;
}

static bool has_world_numbers(const tt_loaded *loaded)
{
    return strcmp(loaded->summary->run.id, place_of(loaded)->id) == 0;
}

static bool is_ordinary_run(const tt_loaded *loaded)
{
    const tt_summary *summary = loaded->summary;
    return summary &&
           (!summary->run.job || (loaded->from_summary_file && tt_lists_runs_as_components(summary)) ||
            (!tt_is_one_component(summary) && summary->run.missing_ranks.count == 0 &&
             !summary->run.job->is_mixed));
}

/* A look at the files' heads spares the loading of whatever else the user keeps there. */
static bool may_hold_component(tt_arena *arena, const char *folder, const char *job)
{
    const char *sign = TT_JOIN(arena, "\"job\":{\"id\":\"", job);
    tt_entries names = tt_list_folder(arena, folder);
    TT_EACH (const char *, name, names) {
        const char *ending = tt_rank_file_ending(*name);
        if ((strcmp(*name, "summary.json") == 0 || (ending && strcmp(ending, "json") == 0)) &&
            tt_file_head_has(TT_JOIN(arena, folder, "/", *name), sign)) {
            return true;
        }
    }
    return false;
}

static int by_text(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void load_subfolders(finder *in, const char *folder, const char *job)
{
    tt_entries names = tt_list_folder(in->arena, folder);
    if (names.count > 0) {
        qsort((void *)names.items, (size_t)names.count, sizeof *names.items, by_text);
    }
    TT_EACH (const char *, name, names) {
        const char *subfolder = TT_JOIN(in->arena, folder, "/", *name);
        if (!tt_rank_file_ending(*name) && may_hold_component(in->arena, subfolder, job)) {
            tt_load_request request = *in->request;
            request.run_id = NULL;
            tt_loaded loaded = tt_load(in->arena, subfolder, &request);
            in->job.loaded.has_too_many_files |= loaded.has_too_many_files;
            *TT_PUSH(in->arena, &in->candidates) = (candidate){subfolder, loaded};
        }
    }
}

/* That in the folder itself, or else the latest that is a part of its job. */
static const tt_summary *newest_run(const finder *in)
{
    const tt_summary *newest = NULL;
    TT_EACH (const candidate, run, in->candidates) {
        const tt_summary *summary = place_of(&run->loaded) ? run->loaded.summary : NULL;
        if (summary && run == in->candidates.items) {
            return summary;
        }
        if (summary && (tt_is_one_component(summary) || summary->run.missing_ranks.count > 0) &&
            (!newest || summary->run.started_at > newest->run.started_at)) {
            newest = summary;
        }
    }
    return newest;
}

/* Launchers repeat ids; but a job's components are all alive when the last of them starts. */
static bool is_of_job(const tt_loaded *loaded, const tt_summary *newest)
{
    const tt_job_place *place = place_of(loaded);
    return place && strcmp(place->id, newest->run.job->id) == 0 && place->ranks == newest->run.job->ranks &&
           loaded->summary->run.written_at >= newest->run.started_at;
}

static bool has_component_at(const finder *in, int64_t first_rank)
{
    TT_EACH (const tt_found_component, known, in->job.components) {
        if (known->summary->run.job->first_rank == first_rank) {
            return true;
        }
    }
    return false;
}

tt_profile *tt_read_renumbered(tt_arena *arena, const tt_file_list *world_files, int64_t rank,
                               int64_t first_rank)
{
    tt_profile *profile = tt_read_document(arena, world_files->items[rank]).profile;
    if (profile) {
        profile->run.id =
            tt_format(arena, "%.8s%08" PRIx64, profile->run.id, TT_RUN_OF_FIRST_COMPONENT + first_rank);
        profile->run.ranks = world_files->count;
        profile->rank = rank;
    }
    return profile;
}

static void add_world_component(finder *in, const world_rank *first, const world_rank *end)
{
    tt_found_component component = {0};
    for (const world_rank *member = first; member < end; member++) {
        if (member == first || member->origin.rank != member[-1].origin.rank) {
            *TT_PUSH(in->arena, &component.world_files) =
                tt_rank_file_path(in->arena, member->folder, member->origin.rank, "json");
        }
    }
    tt_merge *merge = TT_NEW(in->arena, tt_merge, 1);
    tt_arena scratch = tt_arena_scratch(in->arena);
    for (int64_t rank = 0; rank < component.world_files.count; rank++) {
        const tt_profile *profile =
            tt_read_renumbered(&scratch, &component.world_files, rank, first->origin.rank);
        if (profile && profile->job) {
            tt_merge_add(in->arena, merge, profile);
        }
        tt_arena_clear(&scratch);
    }
    tt_arena_free(&scratch);
    if (merge->run.work.count > 0) {
        component.summary = tt_summarize(in->arena, merge, NULL);
        *TT_PUSH(in->arena, &in->job.components) = component;
    }
}

static int by_program_and_rank(const void *left, const void *right)
{
    const tt_rank_origin *a = &((const world_rank *)left)->origin;
    const tt_rank_origin *b = &((const world_rank *)right)->origin;
    return a->program != b->program ? TT_COMPARE(a->program, b->program) : TT_COMPARE(a->rank, b->rank);
}

static void add_world_components(finder *in)
{
    world_rank *ranks = in->world_ranks.items;
    int64_t count = in->world_ranks.count;
    if (count > 0) {
        qsort(ranks, (size_t)count, sizeof *ranks, by_program_and_rank);
    }
    for (int64_t first = 0, end = 0; first < count; first = end) {
        while (end < count && ranks[end].origin.program == ranks[first].origin.program) {
            end++;
        }
        if (!has_component_at(in, ranks[first].origin.rank)) {
            add_world_component(in, ranks + first, ranks + end);
        }
    }
}

static void add_candidate(finder *in, const candidate *run)
{
    if (has_world_numbers(&run->loaded)) {
        TT_EACH (const tt_rank_origin, origin, run->loaded.origins) {
            *TT_PUSH(in->arena, &in->world_ranks) = (world_rank){*origin, run->folder};
        }
    } else if (!has_component_at(in, place_of(&run->loaded)->first_rank)) {
        *TT_PUSH(in->arena, &in->job.components) =
            (tt_found_component){run->loaded.summary, .source = run->folder};
    }
    for (int64_t i = 0; run != in->candidates.items && i < run->loaded.problems.count; i++) {
        *TT_PUSH(in->arena, &in->job.loaded.problems) = run->loaded.problems.items[i];
    }
}

static const char *plain_name(const tt_summary *summary)
{
    return *summary->run.job->component ? summary->run.job->component : summary->run.program;
}

static const char *numbered_name(tt_arena *arena, const tt_summary *summary)
{
    return TT_JOIN(arena, plain_name(summary), "-", tt_integer_text(arena, summary->run.job->first_rank, 1));
}

static int by_first_rank(const void *a, const void *b)
{
    return TT_COMPARE(((const tt_found_component *)a)->summary->run.job->first_rank,
                      ((const tt_found_component *)b)->summary->run.job->first_rank);
}

/* By nothing but the job's layout, so the same in every run. */
static void name_components(tt_arena *arena, tt_found_components *components)
{
    qsort(components->items, (size_t)components->count, sizeof *components->items, by_first_rank);
    tt_paths names = {0};
    tt_integers uses = {0};
    TT_EACH (const tt_found_component, component, *components) {
        int64_t index =
            tt_paths_add(arena, &names, TT_NONE, tt_component_folder(arena, plain_name(component->summary)));
        (*(index < uses.count ? &uses.items[index] : TT_PUSH(arena, &uses)))++;
    }
    TT_EACH (tt_found_component, component, *components) {
        const tt_summary *summary = component->summary;
        bool is_shared = uses.items[tt_paths_find(arena, &names, TT_NONE,
                                                  tt_component_folder(arena, plain_name(summary)))] > 1;
        component->name = is_shared ? numbered_name(arena, summary) : plain_name(summary);
        bool folder_has_number = !*summary->run.job->component && summary->run.job->has_communicator;
        component->folder =
            tt_component_folder(arena, folder_has_number ? numbered_name(arena, summary) : component->name);
    }
}

/* A job that was killed has not moved its files. */
static void take_present_folders(tt_arena *arena, const char *top, tt_found_components *components)
{
    TT_EACH (tt_found_component, component, *components) {
        char *path =
            tt_copy_text(arena, component->source ? component->source : component->world_files.items[0]);
        if (!component->source) {
            *strrchr(path, '/') = '\0';
        }
        component->folder = strlen(path) > strlen(top) ? strrchr(path, '/') + 1 : ".";
    }
}

static bool is_own_folder_of(tt_arena *arena, const char *folder, const tt_summary *summary)
{
    char *real = TT_NEW(arena, char, PATH_MAX);
    const char *name = realpath(folder, real) ? basename(real) : "";
    return strcmp(name, tt_component_folder(arena, plain_name(summary))) == 0 ||
           strcmp(name, tt_component_folder(arena, numbered_name(arena, summary))) == 0;
}

static bool may_be_coupled(const tt_job_place *place)
{
    return place->has_several_programs || *place->component;
}

/* Where all that left files ended well, the others passed MPI_Finalize too: they lack the library. */
static bool has_only_unmeasured_ranks_beside_it(const tt_summary *summary, const tt_summary *own)
{
    return tt_is_one_component(summary) ||
           (may_be_coupled(summary->run.job) && !tt_finding_of_kind(own, TT_FINDING_INCOMPLETE));
}

/* The one component that was measured keeps the files of an ordinary run. */
static void adopt_lone_component(finder *in, const char *folder)
{
    tt_found_component *lone = in->job.components.items;
    tt_summary *summary = in->job.loaded.summary;
    if (is_own_folder_of(in->arena, folder, summary) ||
        !has_only_unmeasured_ranks_beside_it(summary, lone->summary)) {
        in->job.components.count = 0;
        return;
    }
    lone->folder = ".";
    tt_list_lone_component(in->arena, summary, lone);
}

/* As a killed job has. Nothing would come of merging its files again, as a component's. */
static bool has_only_lost_ranks(const tt_loaded *loaded)
{
    TT_EACH (const tt_rank_origin, origin, loaded->origins) {
        if (origin->program != loaded->origins.items[0].program) {
            return false;
        }
    }
    return !tt_is_one_component(loaded->summary) && !may_be_coupled(place_of(loaded));
}

static void find_components(finder *in, const char *folder)
{
    const tt_job_place *known = place_of(&in->job.loaded);
    load_subfolders(in, folder, known ? known->id : in->request->job_id ? in->request->job_id : "");
    const tt_summary *newest = newest_run(in);
    if (!newest || (known && in->candidates.count == 1 && has_only_lost_ranks(&in->job.loaded))) {
        return;
    }
    if (!known) {
        in->job.loaded.problems.count -= in->job.loaded.is_empty;
    }
    TT_EACH (const candidate, run, in->candidates) {
        if (is_of_job(&run->loaded, newest)) {
            add_candidate(in, run);
        }
    }
    add_world_components(in);
    if (in->job.components.count == 0) {
        return;
    }
    name_components(in->arena, &in->job.components);
    if (!in->request->moves_files) {
        take_present_folders(in->arena, folder, &in->job.components);
    }
    if (known && in->job.components.count == 1) {
        adopt_lone_component(in, folder);
    } else {
        in->job.loaded.summary = tt_summarize_job(in->arena, &in->job.components);
    }
}

tt_loaded_job tt_load_job(tt_arena *arena, const char *path, const tt_load_request *request)
{
    finder in = {arena, request, .job.loaded = tt_load(arena, path, request)};
    if (in.job.loaded.is_folder && !is_ordinary_run(&in.job.loaded)) {
        *TT_PUSH(arena, &in.candidates) = (candidate){path, in.job.loaded};
        find_components(&in, path);
    }
    return in.job;
}
