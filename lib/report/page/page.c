#include "report/page.h"

#include "analysis/likeness.h"
#include "profile/formats.h"
#include "report/page/template.h"

/* Only markup that starts with "<" can end a script element, and JSON has that character only in strings. */
void tt_write_inside_script(tt_out *out, const char *json)
{
    for (const char *bracket; (bracket = strchr(json, '<')); json = bracket + 1) {
        tt_out_bytes(out, json, (size_t)(bracket - json));
        tt_out_text(out, "\\u003c");
    }
    tt_out_text(out, json);
}

static void write_metrics(tt_out *out)
{
    static const char *const groups[TT_GROUP_COUNT] = {
        [TT_GROUP_OPENMP] = "openmp", [TT_GROUP_APART] = "apart"};
    for (tt_metric metric = 0; metric < TT_METRIC_COUNT; metric++) {
        const tt_metric_info *info = &tt_metrics[metric];
        tt_out_printf(out, "%s{\"key\":\"%s\",\"heading\":\"%s\",\"meaning\":\"%s\",", metric > 0 ? "," : "",
                      info->key, info->heading, info->meaning);
        tt_out_printf(out, "\"unit\":\"%s\",\"group\":\"%s\"}", info->unit == TT_UNIT_BYTES ? "bytes" : "ns",
                      groups[info->group] ? groups[info->group] : "");
    }
}

/* With the mean rank's time in each. */
static void write_accounts(tt_out *out, const tt_summary *summary)
{
#define ACCOUNT_KEY(name, key, words) key,
    static const char *const keys[] = {TT_EACH_ACCOUNT(ACCOUNT_KEY)};
    tt_accounts accounts = tt_run_accounts(summary);
    for (int account = 0; account < TT_ACCOUNT_COUNT; account++) {
        tt_out_printf(out, "%s{\"key\":\"%s\",\"words\":\"%s\",\"time\":%s}", account > 0 ? "," : "",
                      keys[account], tt_account_names[account], tt_exact(accounts.time[account]).text);
    }
}

/* The page labels its figures from the same tables as the text. */
static void write_legend(tt_out *out, const tt_summary *summary, bool links_components)
{
    tt_out_text(out, "<template id=\"legend\">{\"threads\":");
    tt_out_integer(out, tt_threads_of_a_rank(summary));
    tt_out_text(out, links_components ? ",\"component_pages\":true" : "");
    tt_out_text(out, ",\"metrics\":[");
    write_metrics(out);
    tt_out_text(out, "],\"accounts\":[");
    write_accounts(out, summary);
    tt_out_printf(out, "],\"idle_at_end\":%s,\"enough_samples\":%d}</template>",
                  tt_exact(tt_run_accounts(summary).idle_at_end).text, TT_ENOUGH_SAMPLES);
}

void tt_write_page(tt_out *out, const tt_summary *summary, bool links_components, const tt_traces *traces)
{
    tt_out json = tt_out_to_memory(out->arena);
    tt_write_summary_json(&json, summary);

    tt_out_text(out, (const char *)tt_page_before_data);
    tt_out_text(out, "<script id=\"summary\" type=\"application/json\">");
    tt_write_inside_script(out, tt_out_string(&json));
    tt_out_text(out, "</script>\n");
    if (traces) {
        tt_out_text(out, "<script id=\"timeline\" type=\"application/json\">");
        tt_write_step_timelines(out, summary, traces);
        tt_out_text(out, "</script>\n");
    }
    write_legend(out, summary, links_components);
    tt_out_text(out, (const char *)tt_page_after_data);
}
