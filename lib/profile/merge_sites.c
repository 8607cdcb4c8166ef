/* Which paths are sites of one MPI call, and one rank's sums over them. */
#include "profile/merge_rank.h"
#include "profile/sites.h"

static bool is_named_after_site(const tt_merge *merge, int64_t path)
{
    return tt_is_mpi(merge->regions.items[path].kind) &&
           strstr(merge->paths.list.items[path].name, TT_BEFORE_SITE);
}

bool tt_is_site(const tt_merge *merge, int64_t path)
{
    int64_t parent = merge->paths.list.items[path].parent;
    bool is_loop =
        tt_is_mpi(merge->regions.items[path].kind) && merge->regions.items[parent].kind == TT_KIND_MPI_POLL;
    return is_named_after_site(merge, is_loop ? parent : path);
}

static bool has_sites(const tt_merge *merge)
{
    for (int64_t path = 0; path < merge->regions.count; path++) {
        if (is_named_after_site(merge, path)) {
            return true;
        }
    }
    return false;
}

int64_t *tt_first_sites(tt_arena *arena, const tt_merge *merge)
{
    if (!has_sites(merge)) {
        return NULL;
    }
    int64_t *first = TT_NEW(arena, int64_t, merge->regions.count);
    tt_arena scratch = tt_arena_scratch(arena);
    tt_paths calls = {0};
    tt_integers first_of_call = {0};
    for (int64_t path = 0; path < merge->regions.count; path++) {
        first[path] = path;
        if (tt_is_site(merge, path)) {
            const tt_path *site = &merge->paths.list.items[path];
            char *name = tt_copy_text(&scratch, site->name);
            name[tt_length_without_site(name)] = '\0';
            int64_t call = tt_paths_add(&scratch, &calls, TT_PATH_TAG(first[site->parent]), name);
            if (call == first_of_call.count) {
                *TT_PUSH(&scratch, &first_of_call) = path;
            }
            first[path] = first_of_call.items[call];
        }
    }
    tt_arena_free(&scratch);
    return first;
}

void tt_merge_fill_whole_calls(const tt_rank_merge *in)
{
    const int64_t *first = tt_first_sites(in->arena, in->merge);
    for (int64_t path = 0; first && path < in->paths; path++) {
        for (tt_metric metric = 0; metric < TT_METRIC_COUNT; metric++) {
            if (tt_has_metric(in, metric, path) && tt_is_site(in->merge, path)) {
                tt_spread *sum =
                    tt_column_entry(in->arena, &in->merge->whole_calls[metric], first[path], in->paths);
                *sum = tt_spread_of(tt_sum(sum->max, tt_metric_at(in, metric, path)), in->profile->rank);
            }
        }
    }
}
