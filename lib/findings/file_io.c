/* File I/O that one rank does while the others wait, and that comes in pieces too small to be worth a call.
 */
#include "analysis/imbalance.h"
#include "base/units.h"
#include "findings/blame.h"
#include "findings/causes.h"

enum {
    TINY_BYTES = 1024, /* the buffers of stdio and Fortran are larger */
    MANY_CALLS = 1000, /* on each rank that makes any */
    TIMES_THE_OTHERS = 4
};

static const double least_loss = 0.05; /* of the run */

/* In a collective call, the time may be waiting. */
static bool is_io(const tt_summary *summary, const tt_part *part)
{
    int64_t kind = tt_summary_at(summary, part->region)->kind;
    return tt_kinds[kind].account == TT_ACCOUNT_IO && !tt_may_wait(kind);
}

static bool is_of_one_rank(const tt_budget *budget, const tt_part *part)
{
    int64_t others = budget->parts.working_ranks - 1;
    double on_others = (double)part->mean * (double)budget->parts.working_ranks - (double)part->max;
    /* Among many ranks, the others' odd calls may add up to much, but not to as much. */
    return part->max > 0 &&
           on_others <
               (double)part->max * (others > TIMES_THE_OTHERS ? 1 : (double)others / TIMES_THE_OTHERS);
}

static const char *amounts_phrase(tt_arena *arena, int64_t read, int64_t written)
{
    if (read > 0 && written > 0) {
        return tt_format(arena, "reads %s and writes %s", tt_byte_size(read).text,
                         tt_byte_size(written).text);
    }
    if (read > 0 || written > 0) {
        return tt_format(arena, "%s %s", read > 0 ? "reads" : "writes",
                         tt_byte_size(tt_max(read, written)).text);
    }
    return "uses files";
}

/* The file calls directly under one region, that one rank makes. */
typedef struct {
    int64_t region;
    int64_t rank;
    int64_t excess; /* over the mean rank */
    int64_t time;
    int64_t read;
    int64_t written;
    const tt_part *longest;
} lone_io;

static bool belongs_to(const tt_budget *budget, const tt_part *part, const lone_io *io)
{
    const tt_summary *summary = budget->analysis->summary;
    return is_io(summary, part) && tt_summary_at(summary, part->region)->parent == io->region &&
           part->max_rank == io->rank && is_of_one_rank(budget, part);
}

static lone_io gather_lone_io(const tt_budget *budget, const tt_part *first)
{
    const tt_summary *summary = budget->analysis->summary;
    lone_io io = {tt_summary_at(summary, first->region)->parent, first->max_rank, .longest = first};
    TT_EACH (const tt_part, part, budget->parts.list) {
        if (belongs_to(budget, part, &io)) {
            const tt_summary_region *call = tt_summary_at(summary, part->region);
            io.excess = tt_sum(io.excess, part->max - part->mean);
            io.time = tt_sum(io.time, call->stats[TT_WALL]->max);
            io.read = tt_sum(io.read, call->kind == TT_KIND_FILE_READ ? call->bytes : 0);
            io.written = tt_sum(io.written, call->kind == TT_KIND_FILE_WRITE ? call->bytes : 0);
            io.longest = part->max > io.longest->max ? part : io.longest;
        }
    }
    return io;
}

/* So that no later finding sees it as uneven work. */
static void level_parts(tt_budget *budget, const lone_io *io)
{
    TT_EACH (tt_part, part, budget->parts.list) {
        if (belongs_to(budget, part, io)) {
            for (int64_t bin = 0; bin < budget->parts.bins; bin++) {
                part->by_bin[bin] = part->mean;
            }
            part->min = part->mean;
            part->max = part->mean;
        }
    }
}

static void report_lone_io(tt_budget *budget, const lone_io *io)
{
    const tt_analysis *analysis = budget->analysis;
    int64_t stake = tt_min(tt_min(io->excess, tt_lateness_of(budget, io->rank)), budget->idle);
    if (stake < tt_worth_a_finding(budget, least_loss)) {
        return;
    }
    const tt_part *waiter =
        tt_all_waiting(budget) >= stake / 2 ? tt_where_ranks_wait(budget, io->longest, stake) : NULL;
    tt_integers ranks = {0};
    *TT_PUSH(analysis->arena, &ranks) = io->rank;
    tt_finding *finding = tt_charge(
        budget, TT_FINDING_SERIAL_IO, io->region, tt_take_idle(budget, stake),
        "One rank does the file I/O%s%s: %s %s in %s, while the others %s %s%s%s. Let all ranks share it, as "
        "with MPI-IO or parallel HDF5, or overlap it with their work.%s",
        io->region == TT_NONE ? "" : " of ",
        io->region == TT_NONE ? "" : tt_region_phrase(analysis, io->region),
        tt_rank_list_phrase(analysis, &ranks), amounts_phrase(analysis->arena, io->read, io->written),
        tt_duration(io->time).text, tt_sees_mpi(analysis->summary) ? "wait" : "seem to wait",
        tt_stake_phrase(analysis, stake), waiter ? " in " : "",
        waiter ? tt_region_phrase(analysis, waiter->region) : "",
        tt_sees_mpi(analysis->summary) ? "" : TT_LINK_THE_WRAPPERS);
    finding->ranks = ranks;
    level_parts(budget, io);
}

void tt_find_serial_io(tt_budget *budget)
{
    const tt_summary *summary = budget->analysis->summary;
    if (budget->parts.working_ranks < 2) {
        return;
    }
    TT_EACH (const tt_part, part, budget->parts.list) {
        if (is_io(summary, part) && is_of_one_rank(budget, part)) {
            lone_io io = gather_lone_io(budget, part);
            if (io.longest == part) {
                report_lone_io(budget, &io);
            }
        }
    }
}

static bool is_in_tiny_pieces(const tt_summary_region *call)
{
    bool has_size = call->bytes > 0 || call->kind == TT_KIND_FILE_OPEN || call->kind == TT_KIND_FILE_SYNC;
    return has_size && call->calls / tt_max(call->ranks, 1) >= MANY_CALLS &&
           call->bytes / call->calls < TINY_BYTES;
}

static const char *advice_for(const tt_summary_region *call)
{
    switch (call->kind) {
    case TT_KIND_FILE_OPEN:
        return "Keep the files open, or use fewer";
    case TT_KIND_FILE_SYNC:
        return "Sync less often";
    case TT_KIND_FILE_WRITE:
        return "Write larger pieces, and flush less often";
    default:
        return "Move larger pieces in each call";
    }
}

/* Files are not kept by region, so one is named only if it alone can be most of the calls. */
static const char *file_phrase(const tt_analysis *analysis, const tt_summary_region *call)
{
    const tt_file_use *busiest = NULL;
    int64_t in_all = 0;
    TT_EACH (const tt_file_use, file, analysis->summary->files) {
        in_all = tt_sum(in_all, file->calls);
        busiest = !busiest || file->calls > busiest->calls ? file : busiest;
    }
    if (!busiest || busiest->ranks == 0 || in_all - busiest->calls >= call->calls / 2) {
        return "";
    }
    return tt_format(analysis->arena, ", mostly on %s", tt_short_name(analysis->arena, busiest->name));
}

void tt_find_tiny_accesses(tt_budget *budget)
{
    const tt_analysis *analysis = budget->analysis;
    const tt_summary *summary = analysis->summary;
    TT_EACH (const tt_part, part, budget->parts.list) {
        const tt_summary_region *call = tt_summary_at(summary, part->region);
        if (tt_kinds[call->kind].account != TT_ACCOUNT_IO || !is_in_tiny_pieces(call) ||
            !call->stats[TT_IO]) {
            continue;
        }
        /* A thread that works in the background holds nobody up. */
        int64_t of_run = summary->whole.stats[TT_IO] ? summary->whole.stats[TT_IO]->max : 0;
        int64_t time = tt_min(call->stats[TT_IO]->mean, of_run);
        if (time < tt_worth_a_finding(budget, least_loss)) {
            continue;
        }
        const char *size = call->bytes > 0 ? tt_format(analysis->arena, " of %s on average",
                                                       tt_byte_size(call->bytes / call->calls).text)
                                           : "";
        tt_charge(budget, TT_FINDING_TINY_IO, part->region, tt_min(part->mean - part->wait, time),
                  "File accesses are many and tiny in %s%s: %s calls%s take %s. %s.",
                  tt_region_phrase(analysis, part->region), file_phrase(analysis, call),
                  tt_count(call->calls / tt_max(call->ranks, 1)).text, size, tt_stake_phrase(analysis, time),
                  advice_for(call));
    }
}
