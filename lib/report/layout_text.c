/* Where the job and its threads ran. */
#include "report/text.h"

#include "base/text.h"
#include "base/units.h"

#include <inttypes.h>

enum {
    LAYOUTS_SHOWN = 3
};

static void write_amount(tt_out *out, const char *before, int64_t count, const char *noun)
{
    tt_out_printf(out, "%s%s", before, tt_counted(out->arena, count, noun));
}

/* Hosts with the same description share a line. */
static const char *describe(tt_arena *arena, const tt_host *host)
{
    tt_out text = tt_out_to_memory(arena);
    write_amount(&text, "", host->ranks, "rank");
    if (host->busy_threads > 0) {
        write_amount(&text, ", ", host->busy_threads, "busy thread");
    }
    if (host->cores > 0) {
        tt_out_printf(&text, " on %" PRId64, host->cores_used);
        write_amount(&text, " of ", host->cores, "core");
        write_amount(&text, " (", host->packages, "package");
        write_amount(&text, ", ", host->numa_nodes, "NUMA node");
        if (host->cpus > host->cores) {
            write_amount(&text, ", ", host->cpus, "hardware thread");
        }
        tt_out_char(&text, ')');
    }
    return tt_out_string(&text);
}

typedef struct {
    const tt_host *first;
    int64_t hosts;
} layout;

static void write_layouts(tt_out *out, const tt_summary *summary)
{
    tt_arena *arena = out->arena;
    tt_paths descriptions = {0};
    layout *layouts = TT_NEW(arena, layout, summary->hosts.count);
    TT_EACH (const tt_host, host, summary->hosts) {
        layout *same = &layouts[tt_paths_add(arena, &descriptions, TT_NONE, describe(arena, host))];
        same->first = same->hosts++ == 0 ? host : same->first;
    }
    int64_t left = summary->hosts.count;
    for (int64_t i = 0; i < tt_min(descriptions.list.count, LAYOUTS_SHOWN); i++) {
        tt_out text = tt_out_to_memory(arena);
        tt_out_text(&text, tt_printable(arena, layouts[i].first->name));
        if (layouts[i].hosts > 1) {
            tt_out_printf(&text, " and %" PRId64 " more, each", layouts[i].hosts - 1);
        }
        tt_out_printf(&text, ": %s", descriptions.list.items[i].name);
        tt_write_head_line(out, i == 0 ? "Layout" : "", tt_out_string(&text));
        left -= layouts[i].hosts;
    }
    if (left > 0) {
        tt_write_head_line(out, "", tt_format(arena, "%" PRId64 " more with other layouts", left));
    }
}

void tt_write_job_layout(tt_out *out, const tt_summary *summary)
{
    const tt_summary_run *run = &summary->run;
    write_layouts(out, summary);
    if (run->ranks == 1 || (summary->coupling && summary->hosts.count == 0)) {
        return; /* a coupled job has its hosts in its components' summaries */
    }
    bool is_sample = run->host_count > summary->hosts.count;
    tt_out text = tt_out_to_memory(out->arena);
    write_amount(&text, is_sample ? "those are a sample of about " : "", run->host_count, "host");
    tt_out_printf(&text, "; the slowest rank is %" PRId64 ", on %s", run->slowest_rank,
                  tt_printable(out->arena, run->slowest_host));
    tt_write_head_line(out, summary->hosts.count > 0 ? "" : "Layout", tt_out_string(&text));
}

static void write_known(tt_out *out, const char *label, int64_t number)
{
    if (number != TT_NONE) {
        tt_out_text(out, label);
        tt_out_integer(out, number);
    }
}

void tt_write_thread_place(tt_out *out, const tt_place *place)
{
    write_known(out, ", on processor ", place->cpu);
    write_known(out, ", core ", place->core);
    write_known(out, ", NUMA node ", place->numa_node);
    write_known(out, ", package ", place->package);
    if (*place->binding) {
        enum {
            ROOM = 36
        };
        const char *binding = tt_printable(out->arena, place->binding);
        size_t shown = tt_text_fit(binding, ROOM);
        tt_out_text(out, "; binding ");
        tt_out_bytes(out, binding, shown);
        tt_out_text(out, binding[shown] ? "..." : "");
    }
}
