/* Each MPI call over all of its sites, of which a program may have hundreds that are each too small to show.
 */
#include "analysis/regions.h"
#include "profile/sites.h"
#include "report/phrases.h"
#include "report/table.h"
#include "report/text.h"

#include <stdlib.h>

/* Times are means over all ranks. */
typedef struct {
    const char *name;
    int64_t sites;
    int64_t calls;
    int64_t bytes;
    int64_t time;
    int64_t wait;
} whole_call;
typedef TT_LIST(whole_call) whole_calls;

static whole_calls add_up_sites(tt_arena *arena, const tt_summary *summary)
{
    whole_calls calls = {0};
    tt_paths names = {0};
    tt_paths sites = {0};
    TT_EACH (const tt_summary_region, site, summary->regions) {
        if (!tt_is_mpi(site->kind) || !strstr(site->name, TT_BEFORE_SITE)) {
            continue;
        }
        char *name = tt_copy_text(arena, site->name);
        name[tt_length_without_site(name)] = '\0';
        int64_t index = tt_paths_add(arena, &names, TT_NONE, name);
        whole_call *call = index < calls.count ? &calls.items[index] : TT_PUSH(arena, &calls);
        int64_t known_sites = sites.list.count;
        call->name = name;
        call->sites += tt_paths_add(arena, &sites, TT_NONE, site->name) == known_sites;
        call->calls = tt_sum(call->calls, site->calls);
        call->bytes = tt_sum(call->bytes, site->bytes);
        call->time = tt_sum(call->time, tt_time_per_rank(summary, site, TT_WALL));
        call->wait = tt_sum(call->wait, site->stats[TT_WAIT] ? tt_time_per_rank(summary, site, TT_WAIT) : 0);
    }
    return calls;
}

static int by_falling_time(const void *left, const void *right)
{
    const whole_call *a = left;
    const whole_call *b = right;
    return a->time != b->time ? TT_COMPARE(b->time, a->time) : strcmp(a->name, b->name);
}

void tt_write_whole_mpi_calls(tt_out *out, const tt_summary *summary, int64_t most)
{
    static const char *const headings[] = {
        "MPI calls over all sites", "sites", "calls", "bytes", "% run", "mean", "waiting", NULL};
    whole_calls calls = add_up_sites(out->arena, summary);
    bool has_sums = false;
    TT_EACH (const whole_call, call, calls) {
        has_sums |= call->sites > 1;
    }
    if (!has_sums) {
        return;
    }
    qsort(calls.items, (size_t)calls.count, sizeof *calls.items, by_falling_time);
    calls.count = tt_min(calls.count, most);
    tt_table table = tt_table_new(out->arena, headings);
    TT_EACH (const whole_call, call, calls) {
        tt_table_row(&table, 0, tt_short_name(out->arena, call->name), "");
        tt_table_cell(&table, tt_count(call->sites).text);
        tt_table_cell(&table, tt_count(call->calls).text);
        tt_table_cell(&table, call->bytes > 0 ? tt_byte_size(call->bytes).text : "");
        tt_table_cell(&table, tt_share_of_run(summary, call->time).text);
        tt_table_cell(&table, tt_duration(call->time).text);
        tt_table_cell(&table, tt_duration(call->wait).text);
    }
    tt_write_probe_table(out, &table);
}
