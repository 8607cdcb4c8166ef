#include "results/job_facts.h"

#include "analysis/likeness.h"
#include "analysis/throughput.h"
#include "base/text.h"

#include <stdlib.h>

enum {
    MOST_VALUES = 8, /* of one key in the description */
    MOST_HOT_SPOTS = 50
};

/* Values that differ stand side by side, as programs do on mpiexec's command line. */
static void join_descriptions(tt_arena *arena, tt_summary *job, const tt_found_components *components)
{
    tt_paths keys = {0};
    tt_paths values = {0};
    tt_integers counts = {0};
    TT_EACH (const tt_found_component, component, *components) {
        TT_EACH (const tt_fact, fact, component->summary->description) {
            int64_t key = tt_paths_add(arena, &keys, TT_NONE, fact->key);
            int64_t known = values.list.count;
            bool is_new =
                tt_paths_add(arena, &values, TT_NONE, TT_JOIN(arena, fact->key, "=", fact->value)) == known;
            if (key == counts.count) {
                *TT_PUSH(arena, &job->description) = *fact;
                *TT_PUSH(arena, &counts) = 1;
            } else if (is_new && counts.items[key]++ <= MOST_VALUES) {
                tt_fact *joined = &job->description.items[key];
                joined->value = TT_JOIN(arena, joined->value, " : ",
                                        counts.items[key] > MOST_VALUES ? "..." : fact->value);
            }
        }
    }
}

/* A component on very many hosts lists only some. */
static int64_t count_hosts(tt_arena *arena, const tt_found_components *components)
{
    tt_paths names = {0};
    int64_t unlisted = 0;
    TT_EACH (const tt_found_component, component, *components) {
        const tt_summary *own = component->summary;
        TT_EACH (const tt_host, host, own->hosts) {
            tt_paths_add(arena, &names, TT_NONE, host->name);
        }
        unlisted = tt_sum(unlisted, tt_max(own->run.host_count - own->hosts.count, 0));
    }
    return tt_sum(names.list.count, unlisted);
}

static void join_traffic(tt_arena *arena, tt_summary *job, const tt_traffic *own)
{
    if (own) {
        job->traffic = job->traffic ? job->traffic : TT_NEW(arena, tt_traffic, 1);
        tt_traffic_combine(arena, job->traffic, own);
    }
}

static bool is_same_function(const tt_hot_spot *a, const tt_hot_spot *b)
{
    return strcmp(a->function, b->function) == 0 && strcmp(a->inlined_in, b->inlined_in) == 0 &&
           strcmp(a->object, b->object) == 0;
}

/* `spot` is already in the job's terms. */
static void add_hot_spot(tt_arena *arena, tt_hot_spots *spots, tt_hot_spot spot)
{
    TT_EACH (tt_hot_spot, known, *spots) {
        if (is_same_function(known, &spot)) {
            known->time = tt_sum(known->time, spot.time);
            known->samples = tt_sum(known->samples, spot.samples);
            known->max_rank = spot.max > known->max ? spot.max_rank : known->max_rank;
            known->max = tt_max(known->max, spot.max);
            return;
        }
    }
    *TT_PUSH(arena, spots) = spot;
}

static int by_falling_time(const void *left, const void *right)
{
    const tt_hot_spot *a = left;
    const tt_hot_spot *b = right;
    return a->time != b->time ? TT_COMPARE(b->time, a->time) : strcmp(a->function, b->function);
}

/* The lines stay with the regions. */
static void join_hot_spots(tt_arena *arena, tt_summary *job, const tt_found_components *components,
                           const tt_graft *grafts)
{
    tt_hot_spots *spots = &job->whole.hot_spots;
    for (int64_t i = 0; i < components->count; i++) {
        const tt_summary_region *whole = &components->items[i].summary->whole;
        TT_EACH (const tt_hot_spot, own, whole->hot_spots) {
            tt_hot_spot spot = *own;
            spot.time = tt_round((double)own->time * tt_ratio(whole->ranks, job->whole.ranks));
            spot.max_rank = tt_sum(own->max_rank, grafts[i].first_rank);
            spot.lines.count = 0;
            add_hot_spot(arena, spots, spot);
        }
    }
    if (spots->count > 0) {
        qsort(spots->items, (size_t)spots->count, sizeof *spots->items, by_falling_time);
        spots->count = tt_min(spots->count, MOST_HOT_SPOTS);
    }
}

void tt_join_facts(tt_arena *arena, tt_summary *job, const tt_found_components *components,
                   const tt_graft *grafts)
{
    join_descriptions(arena, job, components);
    job->run.host_count = count_hosts(arena, components);
    TT_EACH (const tt_found_component, component, *components) {
        join_traffic(arena, job, component->summary->traffic);
    }
    join_hot_spots(arena, job, components, grafts);
}

tt_throughput *tt_throughput_of_job(tt_arena *arena, const tt_summary *job,
                                    const tt_found_components *components)
{
    const tt_throughput *slowest = NULL;
    TT_EACH (const tt_found_component, component, *components) {
        const tt_throughput *own = component->summary->throughput;
        slowest = own && (!slowest || own->sypd < slowest->sypd) ? own : slowest;
    }
    return slowest ? tt_throughput_of(arena, slowest->step_length, slowest->step_time,
                                      tt_cores_of_components(job))
                   : NULL;
}
