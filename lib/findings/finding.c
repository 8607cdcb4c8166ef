#include "findings/finding.h"

#include "base/units.h"

#include <stdlib.h>

enum {
    NOTABLE_PAUSE_SHARE = 100 /* 1/100 of the run */
};

tt_finding *tt_add_finding(const tt_analysis *analysis, tt_finding_kind kind, int64_t region, int64_t stake,
                           const char *format, ...)
{
    tt_out text = tt_out_to_memory(analysis->arena);
    va_list arguments;
    va_start(arguments, format);
    tt_out_vprintf(&text, format, arguments);
    va_end(arguments);
    tt_finding *added = TT_PUSH(analysis->arena, &analysis->summary->findings);
    *added = (tt_finding){tt_finding_key(kind), region, tt_max(stake, 0), tt_out_string(&text),
                          .cause = tt_finding_cause(kind)};
    return added;
}

const char *tt_rank_list_phrase(const tt_analysis *analysis, const tt_integers *ranks)
{
    const tt_summary *summary = analysis->summary;
    const char *host = "";
    if (ranks->count == 1 && summary->run.host_count > 1) {
        const tt_bin *bin = &summary->bins.items[tt_bin_of(ranks->items[0], summary->run.ranks)];
        host = ranks->items[0] == summary->run.slowest_rank ? summary->run.slowest_host
               : bin->mixed_hosts                           ? ""
                                                            : bin->host;
    }
    return tt_format(analysis->arena, "%s %s%s%s%s", ranks->count == 1 ? "rank" : "ranks",
                     tt_number_list(analysis->arena, ranks->items, ranks->count, ranks->count),
                     *host ? " (on " : "", host, *host ? ")" : "");
}

const char *tt_ranks_phrase(tt_arena *arena, const tt_rank_set *ranks)
{
    return tt_format(arena, "%s %s", ranks->count == 1 ? "rank" : "ranks", tt_rank_set_text(arena, ranks));
}

const char *tt_stake_phrase(const tt_analysis *analysis, int64_t time)
{
    const tt_stat *paused = analysis->summary->whole.stats[TT_PAUSED];
    int64_t run = tt_summary_elapsed(analysis->summary);
    int64_t unpaused = paused ? run - paused->min : run;
    bool was_paused = unpaused < run - run / NOTABLE_PAUSE_SHARE && time <= unpaused;
    return tt_format(analysis->arena, "%s (%s of the run%s)", tt_duration(time).text,
                     tt_percent(tt_ratio(time, was_paused ? unpaused : run)).text,
                     was_paused ? " outside pauses" : "");
}

const char *tt_region_phrase(const tt_analysis *analysis, int64_t region)
{
    if (region == TT_NONE) {
        return "code outside all regions";
    }
    const tt_summary_region *at = tt_summary_at(analysis->summary, region);
    if (at->parent != TT_NONE && tt_summary_at(analysis->summary, at->parent)->kind == TT_KIND_MPI_POLL) {
        at = tt_summary_at(analysis->summary, at->parent); /* a loop goes by the name of its call */
    }
    const char *name = tt_spoken_name(analysis->arena, at->name);
    if (at->kind == TT_KIND_USER || at->parent == TT_NONE) {
        return name;
    }
    const char *parent = tt_summary_at(analysis->summary, at->parent)->name;
    return tt_format(analysis->arena, "%s > %s", tt_spoken_name(analysis->arena, parent), name);
}

static int by_rank_and_subject(const void *left, const void *right)
{
    const tt_listed_note *a = left;
    const tt_listed_note *b = right;
    int by_rank = TT_COMPARE(a->note->ranks.lowest[0], b->note->ranks.lowest[0]);
    return by_rank ? by_rank : strcmp(a->subject, b->subject);
}

tt_note_list tt_notes_of_kind(const tt_analysis *analysis, tt_note_kind kind)
{
    const tt_merge *merge = analysis->merge;
    tt_note_list list = {0};
    for (int64_t i = 0; i < merge->notes.count; i++) {
        const tt_path *subject = &merge->note_subjects.list.items[i];
        if (subject->parent == TT_PATH_TAG(kind)) {
            *TT_PUSH(analysis->arena, &list) = (tt_listed_note){subject->name, &merge->notes.items[i]};
        }
    }
    if (list.count > 0) {
        qsort(list.items, (size_t)list.count, sizeof(tt_listed_note), by_rank_and_subject);
    }
    return list;
}
