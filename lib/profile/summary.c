#include "profile/summary.h"

#include "base/out.h"

enum {
    RANGES_IN_A_LIST = 10
};

_Static_assert(offsetof(tt_summary_region, parent) == offsetof(tt_region, parent), "for tt_join_path");

int64_t tt_summary_elapsed(const tt_summary *summary)
{
    return summary->whole.stats[TT_WALL]->max;
}

const tt_summary_region *tt_summary_at(const tt_summary *summary, int64_t region)
{
    return region == TT_NONE ? &summary->whole : &summary->regions.items[region];
}

const tt_stat *tt_work_of(const tt_summary_region *region)
{
    return region->stats[TT_WORK] ? region->stats[TT_WORK] : region->stats[TT_WALL];
}

const char *tt_summary_path(tt_arena *arena, const tt_summary *summary, int64_t region)
{
    return tt_join_path(arena, summary->regions.items, sizeof(tt_summary_region), region);
}

bool tt_finding_is(const tt_finding *finding, tt_finding_kind kind)
{
    return strcmp(finding->kind, tt_finding_key(kind)) == 0 &&
           strcmp(finding->cause, tt_finding_cause(kind)) == 0;
}

const tt_finding *tt_finding_of_kind(const tt_summary *summary, tt_finding_kind kind)
{
    TT_EACH (const tt_finding, finding, summary->findings) {
        if (strcmp(finding->kind, tt_finding_key(kind)) == 0) {
            return finding;
        }
    }
    return NULL;
}

int64_t tt_bin_of(int64_t rank, int64_t ranks)
{
    return rank * tt_min(ranks, TT_MAX_BINS) / ranks;
}

int64_t tt_first_rank_of_bin(int64_t bin, int64_t ranks)
{
    int64_t bins = tt_min(ranks, TT_MAX_BINS);
    return (bin * ranks + bins - 1) / bins;
}

const char *tt_number_list(tt_arena *arena, const int64_t *numbers, int64_t count, int64_t total)
{
    tt_out out = tt_out_to_memory(arena);
    int64_t listed = 0;
    for (int ranges = 0; listed < count && ranges < RANGES_IN_A_LIST; ranges++) {
        int64_t first = listed++;
        while (listed < count && numbers[listed] - 1 == numbers[listed - 1]) {
            listed++;
        }
        tt_out_text(&out, ranges > 0 ? "," : "");
        tt_out_integer(&out, numbers[first]);
        if (listed > first + 1) {
            tt_out_char(&out, '-');
            tt_out_integer(&out, numbers[listed - 1]);
        }
    }
    if (listed < total) {
        tt_out_text(&out, " and ");
        tt_out_integer(&out, total - listed);
        tt_out_text(&out, " more");
    }
    return tt_out_string(&out);
}

bool tt_has_estimated_counts(const tt_summary_region *region)
{
    TT_EACH (const tt_counter_stat, counter, region->counters) {
        if (counter->estimated) {
            return true;
        }
    }
    return false;
}

const tt_stat *tt_counted_of(const tt_summary_region *region)
{
    return region->stats[TT_COUNTED] ? region->stats[TT_COUNTED] : region->stats[TT_WALL];
}

bool tt_has_accounts(const tt_summary_region *region)
{
    return region->stats[TT_MPI] || region->stats[TT_OPENMP] || region->stats[TT_IO];
}

tt_accounts tt_accounts_of(const tt_summary_region *region)
{
    tt_accounts accounts = {0};
    for (int account = 0; account < TT_ACCOUNT_COUNT; account++) {
        accounts.time[account] = TT_NONE;
    }
    bool sees_mpi = region->stats[TT_MPI] && region->stats[TT_WAIT];
    int64_t work = (sees_mpi ? tt_work_of(region) : tt_counted_of(region))->mean;
    const tt_stat *in_files = region->stats[TT_IO_OUTSIDE_MPI];
    if (in_files) {
        accounts.time[TT_ACCOUNT_IO] = tt_min(in_files->mean, work);
        work -= accounts.time[TT_ACCOUNT_IO];
    }
    if (region->stats[TT_OPENMP]) {
        accounts.time[TT_ACCOUNT_OPENMP] = tt_min(region->stats[TT_OPENMP]->mean, work);
        accounts.time[TT_ACCOUNT_USEFUL] = work - accounts.time[TT_ACCOUNT_OPENMP];
    } else if (sees_mpi || in_files) {
        accounts.time[TT_ACCOUNT_USEFUL] = work;
    }
    if (!sees_mpi) {
        return accounts;
    }
    int64_t rest = region->stats[TT_MPI]->mean;
    accounts.time[TT_ACCOUNT_WAIT] = tt_min(region->stats[TT_WAIT]->mean, rest);
    rest -= accounts.time[TT_ACCOUNT_WAIT];
    if (region->stats[TT_IO]) {
        int64_t in_mpi =
            tt_min(tt_max(region->stats[TT_IO]->mean - (in_files ? in_files->mean : 0), 0), rest);
        accounts.time[TT_ACCOUNT_IO] = tt_sum(tt_max(accounts.time[TT_ACCOUNT_IO], 0), in_mpi);
        rest -= in_mpi;
    }
    accounts.time[TT_ACCOUNT_TRANSFER] = rest;
    return accounts;
}

tt_accounts tt_run_accounts(const tt_summary *summary)
{
    tt_accounts accounts = tt_accounts_of(&summary->whole);
    const tt_stat *counted = tt_counted_of(&summary->whole);
    if (accounts.time[TT_ACCOUNT_WAIT] != TT_NONE && !summary->run.uneven_snapshots) {
        accounts.idle_at_end = tt_max(counted->max - counted->mean, 0);
        accounts.time[TT_ACCOUNT_WAIT] = tt_sum(accounts.time[TT_ACCOUNT_WAIT], accounts.idle_at_end);
    }
    return accounts;
}
