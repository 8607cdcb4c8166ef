/* A timeline in Chrome's JSON, as Perfetto reads it. A rank is a process; its first track says what was kept.
 */
#include "base/text.h"
#include "report/timeline.h"

#include <inttypes.h>

typedef struct {
    tt_out *out;
    const tt_summary *summary;
    const tt_traces *traces;
    int64_t events;
    int64_t tracks; /* their numbers must differ over ranks */
    int64_t typical_step;
    int64_t calls;
    int64_t left_out;
    int64_t unaligned_ranks;
} writer;

static void begin_event(writer *to, const char *phase, const char *name, int64_t rank)
{
    tt_out_printf(to->out, "%s\n{\"ph\":\"%s\",\"pid\":%" PRId64 ",\"tid\":%" PRId64 ",\"name\":",
                  to->events++ > 0 ? "," : "", phase, rank, to->tracks);
    tt_out_json_string(to->out, name);
}

/* `what` is "process" or "thread". */
static void write_name(writer *to, tt_arena *scratch, const char *what, int64_t rank, const char *name,
                       int64_t place)
{
    begin_event(to, "M", TT_JOIN(scratch, what, "_name"), rank);
    tt_out_text(to->out, ",\"args\":{\"name\":");
    tt_out_json_string(to->out, name);
    tt_out_text(to->out, "}}");
    begin_event(to, "M", TT_JOIN(scratch, what, "_sort_index"), rank);
    tt_out_printf(to->out, ",\"args\":{\"sort_index\":%" PRId64 "}}", place);
}

static void write_microseconds(tt_out *out, const char *key, int64_t nanoseconds)
{
    nanoseconds = tt_max(nanoseconds, 0);
    tt_out_printf(out, ",\"%s\":%" PRId64 ".%03" PRId64, key, nanoseconds / 1000, nanoseconds % 1000);
}

static void begin_slice(writer *to, const char *name, const char *category, int64_t rank, int64_t start,
                        int64_t end)
{
    begin_event(to, "X", name, rank);
    tt_out_printf(to->out, ",\"cat\":\"%s\"", category);
    write_microseconds(to->out, "ts", start);
    write_microseconds(to->out, "dur", end - start);
}

static void write_kept(writer *to, const tt_profile *profile, const char *name, int64_t start, int64_t end,
                       int64_t left_out)
{
    const tt_clocks *clocks = &to->traces->clocks;
    begin_slice(to, name, "kept", profile->rank, tt_common_time(clocks, profile->rank, start),
                tt_common_time(clocks, profile->rank, end));
    tt_out_printf(to->out, ",\"args\":{\"calls left out\":%" PRId64 "}}", left_out);
}

static bool is_among_slowest(const tt_summary *summary, int64_t number)
{
    for (int64_t i = 0; summary->steps && i < summary->steps->slowest.count; i++) {
        if (summary->steps->slowest.items[i].step == number) {
            return true;
        }
    }
    return false;
}

static void write_steps(writer *to, tt_arena *scratch, const tt_profile *profile)
{
    if (profile->trace->steps.count == 0) {
        return;
    }
    to->tracks++;
    write_name(to, scratch, "thread", profile->rank, "kept steps", -1);
    to->typical_step = to->typical_step ? to->typical_step : tt_typical_step(to->summary, profile->trace);
    TT_EACH (const tt_traced_step, step, profile->trace->steps) {
        const char *why = step->number == to->typical_step ? " (typical)" : "";
        why = !*why && is_among_slowest(to->summary, step->number) ? " (among the slowest)" : why;
        write_kept(to, profile, tt_format(scratch, "step %" PRId64 "%s", step->number, why), step->start,
                   tt_sum(step->start, step->duration), step->left_out);
    }
}

static void write_gap(writer *to, tt_arena *scratch, const tt_profile *profile)
{
    const tt_trace *trace = profile->trace;
    if (trace->left_out > 0 && trace->whole_until < trace->whole_from) {
        to->tracks++;
        write_name(to, scratch, "thread", profile->rank, "left out", -2);
        write_kept(to, profile, "calls are left out here, the shortest first, except in kept steps",
                   trace->whole_until, trace->whole_from, trace->left_out);
    }
    to->left_out = tt_sum(to->left_out, trace->left_out);
}

static const char *category_of(int64_t kind)
{
    if (tt_kinds[kind].account == TT_ACCOUNT_IO) {
        return "io";
    }
    if (kind == TT_KIND_OPENMP) {
        return "openmp";
    }
    return tt_is_mpi(kind) ? "mpi" : "region";
}

static void write_thread(writer *to, tt_arena *scratch, const tt_profile *profile,
                         const tt_thread_profile *thread)
{
    tt_slices slices = tt_slices_of(scratch, to->traces, profile, thread);
    to->tracks++;
    write_name(to, scratch, "thread", profile->rank, tt_format(scratch, "thread %" PRId64, thread->number),
               thread->number);
    TT_EACH (const tt_slice, slice, slices) {
        const tt_region *region = &profile->regions.items[slice->region];
        begin_slice(to, region->name, category_of(region->kind), profile->rank, slice->start, slice->end);
        tt_out_text(to->out, slice->is_open ? ",\"args\":{\"still open\":true}}" : "}");
    }
    to->calls += slices.count;
}

static bool write_rank(tt_arena *scratch, const tt_profile *profile, void *context)
{
    writer *to = context;
    const tt_clocks *clocks = &to->traces->clocks;
    if (!profile->trace || profile->rank >= clocks->ranks.count) {
        return true;
    }
    const char *ending = profile->ending >= TT_ENDING_SNAPSHOT
                             ? TT_JOIN(scratch, ", cut short by ", tt_ending_text(scratch, profile))
                             : "";
    write_name(to, scratch, "process", profile->rank,
               tt_format(scratch, "rank %" PRId64 " on %s%s", profile->rank, profile->host, ending),
               profile->rank);
    write_gap(to, scratch, profile);
    write_steps(to, scratch, profile);
    TT_EACH (const tt_thread_profile, thread, profile->threads) {
        write_thread(to, scratch, profile, thread);
    }
    to->unaligned_ranks += !clocks->ranks.items[profile->rank].is_aligned && clocks->traced_ranks > 1;
    return to->out->error == 0;
}

void tt_write_perfetto(tt_out *out, const tt_summary *summary, const tt_traces *traces)
{
    writer to = {.out = out, .summary = summary, .traces = traces};
    tt_out_text(out, "{\"displayTimeUnit\":\"ns\",\"traceEvents\":[");
    traces->ranks->each(out->arena, traces->ranks, write_rank, &to);
    tt_out_text(out, "\n],\"otherData\":{\"program\":");
    tt_out_json_string(out, summary->run.program);
    tt_out_printf(out,
                  ",\"calls kept\":%" PRId64 ",\"calls left out\":%" PRId64 ",\"ranks left out\":%" PRId64
                  ",\"ranks on their host's own clock\":%" PRId64 "}}\n",
                  to.calls, to.left_out, summary->run.ranks - traces->clocks.traced_ranks,
                  to.unaligned_ranks);
}
