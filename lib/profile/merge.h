/* The one merge. The reduction and the command both use it, in different orders, and get the same result:
 * it is associative and commutative, on integers, and keyed by call path. Its size is bounded whatever the
 * number of ranks. */
#ifndef TT_PROFILE_MERGE_H
#define TT_PROFILE_MERGE_H

#include "base/out.h"
#include "profile/ranking.h"

enum {
    TT_WHOLE_RUN = 0, /* the merge's first path; top-level regions are its children */
    TT_LABEL_SIZE = 72,
    TT_CORE_WORDS = 16,
    TT_SLOW_ENTRIES = 128
};

#define TT_STEP_DURATION_PATH UINT64_C(0) /* among a step's cells: its whole time, MPI included */

typedef enum tt_ranking_kind {
    TT_RANKING_FUNCTIONS, /* by path, and under TT_ANY_PATH; the first amount is the samples */
    TT_RANKING_LINES,     /* the same */
    TT_RANKING_FILES,     /* the first text is the name */
    TT_RANKING_COUNT
} tt_ranking_kind;

#define TT_ANY_PATH UINT64_C(0)

/* The texts of a ranked function or line. */
enum {
    TT_TEXT_FUNCTION,
    TT_TEXT_INLINED_IN,
    TT_TEXT_OBJECT,
    TT_TEXT_FILE
};

/* The amounts of a ranked file. */
enum {
    TT_AMOUNT_CALLS,
    TT_AMOUNT_READ,
    TT_AMOUNT_WRITTEN
};

typedef struct tt_label {
    char text[TT_LABEL_SIZE];
} tt_label;

typedef struct tt_merged_region {
    uint64_t order; /* the lowest rank that has it, then its place there */
    int64_t calls;
    int64_t open;
    int64_t all_threads; /* time summed over threads and ranks */
    int64_t shortest;    /* INT64_MAX without a timed call */
    int64_t longest;
    int64_t bytes;
    int32_t threads;
    int32_t min_thread;
    int32_t max_thread;
    int32_t kind;
} tt_merged_region;

/* By path. It may be shorter than the list of paths, and is empty for what no rank measured. */
typedef TT_LIST(tt_spread) tt_column;

/* The same for a single rank, in an eighth of the memory. Each value has its top bit flipped, so 0 is none.
 */
typedef TT_LIST(int64_t) tt_narrow_column;

TT_INLINE int64_t tt_flip_narrow(int64_t value)
{
    return value ^ INT64_MIN;
}

TT_INLINE bool tt_narrow_has(const tt_narrow_column *column, int64_t path)
{
    return path < column->count && column->items[path] != 0;
}

typedef struct tt_merged_counter {
    const char *name;
    uint64_t order;
    int64_t estimated; /* 1 if any rank multiplexed it */
    tt_column column;
} tt_merged_counter;

typedef struct tt_merged_note {
    const char *detail; /* the lowest rank's, as is `path` */
    uint64_t path;      /* its region's hash, or 0 */
    int64_t count;
    int64_t longest; /* for TT_NOTE_CUT_SHORT: the time in the open region */
    tt_rank_set ranks;
} tt_merged_note;

typedef struct tt_merged_bin {
    int64_t ranks;
    int64_t lowest_rank;
    int64_t elapsed; /* sums over its ranks */
    int64_t mpi;
    int64_t blocked;
    int64_t io_outside_mpi;
    int64_t starved;
    bool mixed_hosts;
    tt_label host;
} tt_merged_bin;

typedef struct tt_merged_host {
    uint64_t hash;
    tt_label name;
    tt_rank_set ranks;
    tt_spread work;
    int64_t busy_threads; /* sums over its ranks */
    int64_t cpus_used;
    int64_t spanning_ranks;
    int64_t cpus; /* of the machine */
    int64_t cores;
    int64_t numa_nodes;
    int64_t packages;
    uint64_t used_cores[TT_CORE_WORDS];
    uint64_t full_cores[TT_CORE_WORDS];
    uint64_t contested_cores[TT_CORE_WORDS];
} tt_merged_host;

/* In one of a rank's slowest steps, the region whose self time grew most. */
typedef struct tt_slow_entry {
    int64_t excess;
    int64_t step;
    uint64_t path;
    int64_t rank;
    int64_t duration;
} tt_slow_entry;

typedef struct tt_timeline {
    int64_t width; /* 0 without steps */
    int64_t totals[TT_TIMELINE_BUCKETS];
    int64_t steps[TT_TIMELINE_BUCKETS]; /* summed over ranks, as the totals are */
    int64_t longest[TT_TIMELINE_BUCKETS];
} tt_timeline;

/* The labels and `key` are the lowest rank's. */
typedef struct tt_merged_job {
    tt_label id;
    tt_label component;
    uint64_t key;
    int64_t ranks; /* 0 if not known */
    tt_rank_set members;
    bool has_communicator;
    bool has_several_programs;
    bool is_mixed;
} tt_merged_job;

/* The part of a merge that holds no pointer. */
typedef struct tt_merged_run {
    int64_t ranks; /* of the run, merged or not */
    int64_t lowest_rank;
    tt_label id; /* the lowest rank's, as is the next */
    tt_label program;
    tt_label slowest_host;
    tt_merged_job job;
    int64_t started_at;
    int64_t written_at;
    int64_t steps;
    int64_t loop_steps; /* the most of any rank, as is the next */
    int64_t loop_time;
    tt_spread step_length; /* of the ranks that were given one */
    int64_t samples;
    int64_t traced_ranks;
    tt_file_use all_files;  /* with no name */
    tt_spread work;         /* each rank's time outside MPI; its count is the ranks merged */
    int64_t openmp_threads; /* the most of any rank */
    tt_spread peak_resident;
    tt_spread starved;   /* the time for which a rank had work to do and no core */
    int32_t write_error; /* an errno value, of the lowest rank that could not write its files */
    tt_rank_set unwritten;
    tt_timeline timeline;
    tt_merged_bin bins[TT_MAX_BINS];
} tt_merged_run;

/* {0} is the merge of no ranks. */
typedef struct tt_merge {
    tt_merged_run run;
    tt_facts description; /* the lowest rank's */
    tt_paths paths;
    TT_LIST(tt_merged_region) regions;        /* parallel to `paths` */
    tt_column columns[TT_METRIC_COUNT];       /* TT_WAIT's holds all time in calls that may wait */
    tt_narrow_column narrow[TT_METRIC_COUNT]; /* in their place, from tt_merge_of until tt_merge_widen */
    /* The same for an MPI call at all of its sites, which each rank enters under the first that it has. */
    tt_column whole_calls[TT_METRIC_COUNT];
    tt_integers bin_walls[TT_MAX_BINS]; /* by path: TT_WALL summed over a bin's ranks */
    tt_integers bin_apart[TT_MAX_BINS]; /* the same for what of it is not counted; empty if all is */
    TT_LIST(tt_merged_counter) counters;
    tt_paths note_subjects; /* under TT_PATH_TAG(kind) */
    TT_LIST(tt_merged_note) notes;
    TT_LIST(tt_merged_host) hosts; /* the TT_MAX_HOSTS with the lowest hashes, in that order */
    tt_cells collectives;
    tt_cells exchanges;
    tt_cells step_work;                  /* of the user's regions: the time outside MPI */
    tt_cells step_self;                  /* of all regions */
    TT_LIST(tt_slow_entry) slow_entries; /* the largest excess first */
    tt_ranking rankings[TT_RANKING_COUNT];
    const char *component_regions; /* the lowest rank's */
    tt_traffic traffic;
    tt_integers places; /* no data: room that a combine would otherwise have to map */
} tt_merge;

/* The merge of one rank. It shares the profile's names. */
TT_SHARED tt_merge *tt_merge_of(tt_arena *arena, const tt_profile *profile);

/* Gives it `columns` to read. A combine does that for `into`, and tt_summarize for its merge. */
TT_SHARED void tt_merge_widen(tt_arena *arena, tt_merge *merge);

/* Adds ranks of the same run that `into` does not have. Nothing of `from` is shared. */
void tt_merge_combine(tt_arena *arena, tt_merge *into, const tt_merge *from);

/* tt_merge_of and a combine in one, leaving nothing but the result in `arena`. */
void tt_merge_add(tt_arena *arena, tt_merge *into, const tt_profile *profile);

/* An empty spread where the column has none. */
TT_INLINE const tt_spread *tt_column_at(const tt_column *column, int64_t path)
{
    static const tt_spread empty;
    return path < column->count ? &column->items[path] : &empty;
}

/* Whether the path is an MPI call at one site, or the loops of a poll there. */
bool tt_is_site(const tt_merge *merge, int64_t path);

/* By path: the first path that differs from it only in an MPI call's site. Null if no path has a site. */
int64_t *tt_first_sites(tt_arena *arena, const tt_merge *merge);

/* For the ranks of one job, which share a byte order. `bytes` must be aligned as malloc's are, and outlive
 * the unpacked merge, which is good only as the `from` of a combine. Unpacking returns null if they are not
 * what this release packs. */
size_t tt_merge_packed_size(const tt_merge *merge);
void tt_merge_pack(const tt_merge *merge, char *bytes);
const tt_merge *tt_merge_unpack(char *bytes, size_t size);

/* For the merge's own files. A rare metric is often the whole run's alone, and its column then stays short.
 */
TT_INLINE int64_t tt_column_length(int64_t last_path, int64_t paths)
{
    return last_path == TT_WHOLE_RUN ? 1 : paths;
}

TT_INLINE tt_spread *tt_column_entry(tt_arena *arena, tt_column *column, int64_t path, int64_t paths)
{
    if (column->count <= path) {
        int64_t count = tt_column_length(path, paths);
        TT_RESERVE(arena, column, count);
        column->count = count;
    }
    return &column->items[path];
}

tt_merged_counter *tt_merge_counter(tt_arena *arena, tt_merge *merge, const char *name, uint64_t order);
void tt_merged_region_add(tt_merged_region *into, const tt_merged_region *from);
void tt_merge_combine_steps(tt_arena *arena, tt_merge *into, const tt_merge *from);

#endif
