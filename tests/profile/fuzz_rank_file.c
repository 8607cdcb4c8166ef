/* Whatever the reader accepts must be safe to merge, analyse and print, and must write a valid file.
 * Both parsers must make the same of any input. */
#include "analysis/curves.h"
#include "cli/fast_json.h"
#include "profile/joined_file.h"
#include "report/text.h"
#include "report/timeline.h"
#include "results/job_summary.h"
#include "results/summarize.h"

#include <stdlib.h>

enum {
    MOST_RANKS_JOINED = 1000 /* each missing one is listed, which takes time */
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void use_summary(tt_arena *arena, const tt_summary *summary)
{
    tt_out text = tt_out_to_memory(arena);
    tt_write_summary_text(&text, summary);
    tt_out json = tt_out_to_memory(arena);
    tt_write_summary_json(&json, summary);
    if (!tt_parse_document(arena, json.bytes, json.used).summary) {
        abort();
    }
}

/* As both components of a job, and as two runs of one. */
static void use_in_job(tt_arena *arena, tt_summary *summary)
{
    use_summary(arena, summary);
    if (summary->run.job && tt_max(summary->run.ranks, summary->run.job->ranks) <= MOST_RANKS_JOINED) {
        tt_found_component twins[] = {{summary, "a", .folder = "a"}, {summary, "b", .folder = "b"}};
        summary = tt_summarize_job(arena, &(tt_found_components){twins, 2, 2});
        use_summary(arena, summary);
    }
    tt_fit_curves(arena, (const tt_summary *[]){summary, summary}, 2);
}

typedef struct {
    tt_rank_source source;
    const tt_profile *profile;
} twin_ranks;

/* The second has the first's starts and durations swapped, so that their clocks cannot agree. */
static void visit_twins(tt_arena *arena, const tt_rank_source *source, tt_rank_visitor *visit, void *context)
{
    const tt_profile *first = ((const twin_ranks *)source)->profile;
    if (!visit(arena, first, context) || first->run.ranks == 1) {
        return;
    }
    tt_profile second = *first;
    second.rank = (first->rank + 1) % first->run.ranks;
    memset(&second.threads, 0, sizeof second.threads);
    TT_EACH (const tt_thread_profile, thread, first->threads) {
        tt_thread_profile *copy = TT_PUSH(arena, &second.threads);
        *copy = *thread;
        if (thread->calls) {
            copy->calls = TT_NEW(arena, tt_calls, 1);
            *copy->calls = *thread->calls;
            copy->calls->starts = thread->calls->durations;
            copy->calls->durations = thread->calls->starts;
        }
    }
    visit(arena, &second, context);
}

static void use_trace(tt_arena *arena, const tt_profile *profile, const tt_summary *summary)
{
    twin_ranks ranks = {{visit_twins}, profile};
    const tt_traces *traces =
        profile->run.ranks <= MOST_RANKS_JOINED ? tt_find_traces(arena, &ranks.source) : NULL;
    if (traces) {
        tt_out out = tt_out_to_memory(arena);
        tt_write_perfetto(&out, summary, traces);
        tt_write_step_timelines(&out, summary, traces);
    }
}

static void use_profile(tt_arena *arena, tt_profile *profile)
{
    tt_out text = tt_out_to_memory(arena);
    tt_write_profile_text(&text, profile);
    tt_merge merge = {0};
    tt_merge_add(arena, &merge, profile);
    if (profile->run.ranks > 1) {
        /* A second rank with half the times, so that there is something to find. */
        profile->rank = (profile->rank + 1) % profile->run.ranks;
        TT_EACH (tt_thread_profile, thread, profile->threads) {
            TT_EACH (tt_row, row, thread->rows) {
                row->wall /= 2;
            }
        }
        tt_merge_add(arena, &merge, profile);
    }
    tt_summary *summary = tt_summarize(arena, &merge, NULL);
    use_trace(arena, profile, summary);
    use_in_job(arena, summary);
}

static const char *outcome(tt_arena *arena, tt_document document)
{
    tt_out out = tt_out_to_memory(arena);
    if (document.profile) {
        tt_write_profile_json(&out, document.profile);
    } else if (document.summary) {
        tt_write_summary_json(&out, document.summary);
    } else {
        tt_out_text(&out, document.problem);
    }
    return tt_out_string(&out);
}

static void read_as_joined_file(tt_arena *arena, const uint8_t *data, size_t size)
{
    char *text = memcpy(TT_NEW(arena, char, (int64_t)size + 1), data, size);
    tt_joined_file file = tt_parse_joined_head(arena, text);
    tt_extent extent;
    if (!file.problem && tt_parse_index_line(text + file.index_offset, &extent) &&
        (extent.offset < 0 || extent.size < 0)) {
        abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    tt_arena arena = {0};
    read_as_joined_file(&arena, data, size);
    tt_use_fast_parser(NULL);
    const char *expected = outcome(&arena, tt_parse_document(&arena, (const char *)data, size));
    tt_use_fast_parser(tt_parse_json_fast);
    tt_document document = tt_parse_document(&arena, (const char *)data, size);
    if (strcmp(outcome(&arena, document), expected) != 0) {
        abort();
    }
    if (document.profile) {
        use_profile(&arena, document.profile);
    } else if (document.summary) {
        use_in_job(&arena, document.summary);
    }
    tt_arena_free(&arena);
    return 0;
}
