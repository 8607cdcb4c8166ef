/* merge_files write|merge RANKS: makes the merge benchmark's rank files in the current folder, or merges them
 * as a build with only jansson does. */
#include "base/file.h"
#include "profile/formats.h"
#include "results/load.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    REGIONS = 1000,
    CHILDREN = 10,
    STEPS = 100,
    RANKS_ON_A_HOST = 128,
    LARGE_REGIONS = 1 + CHILDREN /* those that keep their time in each step */
};

static int64_t about(int64_t time)
{
    return tt_round((double)time * (0.9 + 0.2 * drand48()));
}

static void add_steps(tt_arena *arena, tt_profile *profile)
{
    tt_steps *steps = profile->steps = TT_NEW(arena, tt_steps, 1);
    *steps =
        (tt_steps){.count = STEPS, .mean = profile->elapsed / STEPS, .sampled = STEPS - 1, .bucket_width = 1};
    for (int64_t step = TT_FIRST_MEASURED_STEP; step <= STEPS; step++) {
        *TT_PUSH(arena, &steps->numbers) = step;
        *TT_PUSH(arena, &steps->durations) = about(steps->mean);
    }
    steps->bucket_totals = steps->bucket_longest = steps->durations;
    TT_EACH (const tt_row, row, profile->threads.items[0].rows) {
        tt_series *series = TT_PUSH(arena, &steps->series);
        *series = (tt_series){.region = row->region, .mean = row->wall / STEPS, .deviation = row->deviation};
        while (row->region < LARGE_REGIONS && series->times.count < steps->numbers.count) {
            *TT_PUSH(arena, &series->times) = about(series->mean);
        }
    }
}

static void add_regions(tt_arena *arena, tt_profile *profile)
{
    tt_thread_profile *thread = TT_PUSH(arena, &profile->threads);
    thread->place = (tt_place){TT_NONE, TT_NONE, TT_NONE, TT_NONE, ""};
    for (int i = 0; i < REGIONS; i++) {
        *TT_PUSH(arena, &profile->regions) =
            (tt_region){tt_format(arena, "ocean_dynamics_kernel_%d", i), i ? (i - 1) / CHILDREN : TT_NONE, 0};
        *TT_PUSH(arena, &thread->rows) =
            (tt_row){.region = i, .starts = STEPS, .stops = STEPS, .calls = STEPS, .self = about(100000000)};
    }
    for (int i = REGIONS - 1; i >= 0; i--) {
        tt_row *row = &thread->rows.items[i];
        row->wall += row->self;
        row->ticks = 3 * row->wall;
        row->shortest = row->wall / STEPS / 2;
        row->longest = row->wall / STEPS * 2;
        row->deviation = row->wall / STEPS / 20;
        *(i ? &thread->rows.items[(i - 1) / CHILDREN].wall : &profile->elapsed) += row->wall;
    }
}

typedef struct {
    int64_t rank;
    int64_t ranks;
} task;

static void write_rank(tt_out *out, const void *context)
{
    const task *which = context;
    tt_profile profile = {
        .run = {"benchmark", "ocean", which->ranks},
        .rank = which->rank,
        .host = tt_format(out->arena, "node%d", (int)(which->rank / RANKS_ON_A_HOST)),
        .clock = "tsc",
    };
    add_regions(out->arena, &profile);
    add_steps(out->arena, &profile);
    tt_write_profile_json(out, &profile);
}

static void write_files(tt_arena *arena, void *context)
{
    for (task *which = context; which->rank < which->ranks; which->rank++) {
        const char *path = tt_rank_file_path(arena, ".", which->rank, "json");
        if (tt_replace_file(path, write_rank, which) != 0) {
            perror(path);
            exit(1);
        }
    }
}

static void merge_files(tt_arena *arena, void *context)
{
    const tt_summary *summary = tt_load(arena, ".", &(tt_load_request){0}).summary;
    if (!summary || summary->whole.ranks != ((const task *)context)->ranks) {
        exit(1);
    }
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        return 1;
    }
    tt_arena arena = {0};
    return !tt_arena_run(&arena, strcmp(argv[1], "write") == 0 ? write_files : merge_files,
                         &(task){0, atoi(argv[2])});
}
