/* Time in MPI that no late rank causes: long transfers, and ranks that only serve the others. */
#include "analysis/imbalance.h"
#include "base/units.h"
#include "findings/causes.h"

#include <inttypes.h>

/* Shares of the run. */
static const double least_transfer = 0.15;
static const double least_idle = 0.05;

static int64_t transfer_in(const tt_summary *summary, const tt_part *part)
{
    bool is_transfer = tt_kinds[tt_summary_at(summary, part->region)->kind].account == TT_ACCOUNT_TRANSFER;
    return is_transfer ? tt_max(part->mean - part->wait, 0) : 0;
}

void tt_find_long_transfers(tt_budget *budget)
{
    const tt_analysis *analysis = budget->analysis;
    const tt_summary *summary = analysis->summary;
    int64_t total = 0;
    const tt_part *longest = NULL;
    TT_EACH (const tt_part, part, budget->parts.list) {
        total = tt_sum(total, transfer_in(summary, part));
        longest = !longest || transfer_in(summary, part) > transfer_in(summary, longest) ? part : longest;
    }
    /* A rank that has lost its core draws out every call that it is in. */
    total -= tt_round((double)total * tt_ratio(budget->starved, budget->parts.run_time));
    if (!longest || summary->whole.ranks < 2 || total < tt_worth_a_finding(budget, least_transfer) ||
        total < budget->starved / 2) {
        return;
    }
    const tt_summary_region *call = tt_summary_at(summary, longest->region);
    int64_t in_call = transfer_in(summary, longest);
    const char *size = call->bytes > 0 ? tt_format(analysis->arena, " for %s",
                                                   tt_byte_size(call->bytes / tt_max(call->calls, 1)).text)
                                       : "";
    tt_charge(
        budget, TT_FINDING_TRANSFER, in_call >= total ? longest->region : TT_NONE, total,
        "MPI takes %s even when no rank is late, longest in %s: %s a call%s. %s, or check which network MPI "
        "uses.",
        tt_stake_phrase(analysis, total), tt_region_phrase(analysis, longest->region),
        tt_duration(tt_round((double)in_call * tt_ratio(budget->parts.working_ranks, call->calls))).text,
        size, call->bytes > 0 ? "Send fewer or smaller messages" : "Make that call less often");
}

void tt_find_idle_ranks(tt_budget *budget)
{
    const tt_analysis *analysis = budget->analysis;
    const tt_summary *summary = analysis->summary;
    int64_t count = summary->whole.ranks - budget->parts.working_ranks;
    if (count == 0 || !tt_sees_mpi(summary)) {
        return;
    }
    /* The mean work of the others, less the mean of all: what sharing it out would save. */
    const tt_stat *work = summary->whole.stats[TT_WORK];
    int64_t stake = tt_round((double)(work->mean - work->min) * tt_ratio(count, budget->parts.working_ranks));
    if (stake < tt_worth_a_finding(budget, least_idle)) {
        return;
    }
    tt_integers ranks = {0};
    for (int64_t rank = 0; rank < budget->parts.bins && budget->parts.has_each_rank; rank++) {
        if (!budget->parts.is_working[rank] && summary->bins.items[rank].ranks > 0) {
            *TT_PUSH(analysis->arena, &ranks) = rank;
        }
    }
    if (ranks.count == 0) {
        *TT_PUSH(analysis->arena, &ranks) = work->min_rank;
    }
    const char *who = tt_rank_list_phrase(analysis, &ranks);
    if (count > ranks.count) {
        who = tt_format(analysis->arena, "%s and about %" PRId64 " more", who, count - ranks.count);
    }
    tt_finding *finding = tt_charge(
        budget, TT_FINDING_IDLE_RANKS, TT_NONE, stake,
        "Of %" PRId64
        " ranks, %s %s mostly idle, as a server is, with as little as %s of work against %s on the others. "
        "A share of their work would save up to %s. Other findings leave idle ranks out.",
        summary->whole.ranks, who, count == 1 ? "is" : "are", tt_duration(work->min).text,
        tt_duration(tt_sum(work->mean, stake)).text, tt_stake_phrase(analysis, stake));
    finding->ranks = ranks;
}
