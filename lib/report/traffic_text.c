/* The sizes of messages, and who sends the most to whom. */
#include "report/table.h"
#include "report/text.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    TOP_LINKS = 10
};

static tt_flow total_of(const tt_flows *flows)
{
    tt_flow total = {0};
    TT_EACH (const tt_flow, flow, *flows) {
        total.messages = tt_sum(total.messages, flow->messages);
        total.bytes = tt_sum(total.bytes, flow->bytes);
    }
    return total;
}

static void add_flow(tt_table *table, const char *name, const tt_flow *flow, tt_flow total)
{
    tt_table_row(table, 0, name, "");
    tt_table_cell(table, tt_count(flow->messages).text);
    tt_table_cell(table, tt_percent(tt_ratio(flow->messages, total.messages)).text);
    tt_table_cell(table, tt_byte_size(flow->bytes).text);
    tt_table_cell(table, tt_percent(tt_ratio(flow->bytes, total.bytes)).text);
}

/* "64 KiB" */
static const char *power_of_two(tt_arena *arena, uint64_t bytes)
{
    static const char *const prefixes[] = {"", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"};
    int power = __builtin_ctzll(bytes) / 10;
    return tt_format(arena, "%" PRIu64 " %sB", bytes >> 10 * power, prefixes[power]);
}

static void write_sizes(tt_out *out, const tt_flows *sizes)
{
    static const char *const headings[] = {
        "Point-to-point messages", "messages", "share", "bytes", "share", NULL};
    tt_table table = tt_table_new(out->arena, headings);
    tt_flow total = total_of(sizes);
    TT_EACH (const tt_flow, size, *sizes) {
        const char *name = "empty";
        if (size->from > 0) {
            name = tt_format(out->arena, "%s to under %s", power_of_two(out->arena, (uint64_t)size->from),
                             power_of_two(out->arena, 2 * (uint64_t)size->from));
        }
        add_flow(&table, name, size, total);
    }
    tt_write_probe_table(out, &table);
}

static const char *ranks_of_bin(tt_arena *arena, const tt_traffic *traffic, int64_t bin)
{
    int64_t first = tt_first_rank_of_bin(bin, traffic->world_ranks);
    int64_t last = tt_first_rank_of_bin(bin + 1, traffic->world_ranks) - 1;
    return first == last ? tt_format(arena, "%" PRId64, first)
                         : tt_format(arena, "%" PRId64 "-%" PRId64, first, last);
}

static int by_falling_bytes(const void *left, const void *right)
{
    const tt_flow *a = left;
    const tt_flow *b = right;
    if (a->bytes != b->bytes) {
        return TT_COMPARE(b->bytes, a->bytes);
    }
    return a->from != b->from ? TT_COMPARE(a->from, b->from) : TT_COMPARE(a->to, b->to);
}

static void write_links(tt_out *out, const tt_traffic *traffic)
{
    static const char *const headings[] = {
        "Traffic between world ranks", "messages", "share", "bytes", "share", NULL};
    tt_arena *arena = out->arena;
    int64_t count = traffic->links.count;
    tt_flow *links = tt_copy(arena, traffic->links.items, count, sizeof *links);
    qsort(links, (size_t)count, sizeof *links, by_falling_bytes);
    tt_table table = tt_table_new(arena, headings);
    tt_flow total = total_of(&traffic->links);
    int64_t listed = count > TOP_LINKS + 1 ? TOP_LINKS : count;
    for (const tt_flow *link = links; link < links + listed; link++) {
        add_flow(&table,
                 tt_format(arena, "%s to %s", ranks_of_bin(arena, traffic, link->from),
                           ranks_of_bin(arena, traffic, link->to)),
                 link, total);
    }
    if (listed < count) {
        tt_flow rest = total_of(&(tt_flows){links + listed, count - listed, 0});
        add_flow(&table, tt_counted(arena, count - listed, "more pair"), &rest, total);
    }
    tt_write_probe_table(out, &table);
}

void tt_write_traffic(tt_out *out, const tt_summary *summary)
{
    if (summary->traffic) {
        write_sizes(out, &summary->traffic->sizes);
    }
    if (summary->traffic && summary->traffic->links.count > 0) {
        write_links(out, summary->traffic);
    }
}
