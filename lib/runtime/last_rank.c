#include "runtime/last_rank.h"

#include "base/file.h"
#include "base/message.h"
#include "profile/formats.h"
#include "runtime/files.h"
#include "runtime/identity.h"
#include "runtime/job_files.h"

#include <errno.h>
#include <inttypes.h>

typedef struct {
    int64_t finished; /* ranks whose files are of a normal end */
    int64_t exited;   /* of those, the ones that wrote at exit */
} census;

typedef struct {
    tt_departure departure;
    const char *run;
} departing;

static census take_census(tt_arena *scratch, const char *run)
{
    const tt_identity *me = tt_whoami();
    census found = {0};
    for (int64_t rank = 0; rank < me->ranks; rank++) {
        char head[TT_HEAD_SIZE];
        tt_read_file_head(tt_rank_file_path(scratch, me->folder, rank, "json"), head, sizeof head);
        if (strstr(head, run)) {
            bool has_exited = strstr(head, "\"ending\":\"exit\"") != NULL;
            found.exited += has_exited;
            found.finished += has_exited || strstr(head, "\"ending\":\"finalize\"");
        }
    }
    return found;
}

/* A reduction over several components at once does not tell them apart. */
static bool is_mixed(tt_arena *scratch)
{
    return tt_file_head_has(tt_summary_file_path(scratch, tt_whoami()->folder, "json"), "\"is_mixed\"");
}

static bool has_summary(tt_arena *scratch, const char *run)
{
    const char *path = tt_summary_file_path(scratch, tt_whoami()->folder, "json");
    return tt_file_head_has(path, run) && !is_mixed(scratch);
}

/* Where locks do not reach other hosts, a rank may write meanwhile, and even merge: hence the loop. */
static census merge_files(tt_arena *scratch, const char *run, census before)
{
    for (;;) {
        const char *folder = tt_whoami()->folder;
        bool is_revision = has_summary(scratch, run);
        tt_load_request request = {.run_id = run, .moves_files = true};
        tt_loaded_job job = tt_claim_of_coupled_job()
                                ? (tt_loaded_job){.loaded = tt_load(scratch, folder, &request)}
                                : tt_load_job(scratch, folder, &request);
        tt_write_job_files(scratch, folder, &job, !is_revision);
        census after = take_census(scratch, run);
        if (after.finished == before.finished && after.exited == before.exited) {
            return after;
        }
        before = after;
    }
}

static bool is_merge_due(tt_arena *scratch, const departing *rank, tt_holders others, census found)
{
    const tt_identity *me = tt_whoami();
    bool are_all_finished = found.finished == me->ranks;
    bool lacks_summary = rank->departure.was_reduced ? is_mixed(scratch) : !has_summary(scratch, rank->run);
    if ((rank->departure.was_reduced && !are_all_finished) || tt_is_beside_components()) {
        return false; /* the other files are on other hosts, or in other components' folders */
    }
    if (others == TT_HELD_BY_SOME) {
        /* They may end without their exit handlers. */
        return lacks_summary && are_all_finished && !rank->departure.has_recorded_more;
    }
    if (rank->departure.is_interval && !rank->departure.was_reduced) {
        /* A summary that is there may be by a rank that passed through before the others. */
        return others == TT_HELD_BY_NONE || are_all_finished;
    }
    if (others == TT_HOLDERS_UNKNOWN && me->rank != 0) {
        return found.exited == me->ranks;
    }
    return lacks_summary || found.exited > 0;
}

static bool can_merge(const tt_departure *departure)
{
    return departure->all_have_files && tt_whoami()->ranks <= TT_MOST_RANKS_MERGED_AT_EXIT &&
           tt_can_read_documents();
}

static void depart_in_turn(tt_arena *scratch, void *context)
{
    const departing *rank = context;
    const tt_identity *me = tt_whoami();
    tt_holders others = tt_claim_holders(tt_own_claim());
    bool may_bring_news = rank->departure.has_recorded_more || rank->departure.is_interval;
    bool may_be_last = others == TT_HELD_BY_NONE || (others == TT_HOLDERS_UNKNOWN && may_bring_news);
    bool is_over = rank->departure.was_reduced;
    if (can_merge(&rank->departure) && (may_be_last || me->rank == 0)) {
        census found = take_census(scratch, rank->run);
        if (is_merge_due(scratch, rank, others, found)) {
            found = merge_files(scratch, rank->run, found);
        }
        is_over |= found.finished == me->ranks;
    }
    /* Asked anew: a rank may have joined since, and have written its first file but not its second. */
    if (is_over && tt_claim_holders(tt_own_claim()) == TT_HELD_BY_NONE) {
        tt_identity_remove_claims(scratch);
    }
}

void tt_depart(tt_arena *scratch, tt_departure departure)
{
    const tt_identity *me = tt_whoami();
    tt_claim *claim = tt_own_claim();
    if (!claim->file.path) {
        return;
    }
    if (!can_merge(&departure) && !departure.was_reduced && me->rank == 0 && !tt_is_beside_components()) {
        tt_say("for the summary of these %" PRId64 " ranks, run: ticktree report %s", me->ranks, me->folder);
    }
    if (me->rank >= TT_MOST_RANKS_MERGED_AT_EXIT) {
        return;
    }
    if (!can_merge(&departure) && !departure.was_reduced) {
        tt_claim_leave(claim); /* even the last would have nothing to do */
        return;
    }
    departing rank = {departure, tt_run_id(scratch, me->run)};
    if (!tt_claim_leave_in_turn(scratch, claim, depart_in_turn, &rank)) {
        tt_say_unwritten("the summary", ENOMEM);
    }
}
