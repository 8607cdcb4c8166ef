#include "report/page.h"

#include "profile/formats.h"
#include "report/page/template.h"

/* Only markup that starts with "<" can end a script element, and JSON has that character only in strings. */
static void write_inside_script(tt_out *out, const char *json)
{
    for (const char *bracket; (bracket = strchr(json, '<')); json = bracket + 1) {
        tt_out_bytes(out, json, (size_t)(bracket - json));
        tt_out_text(out, "\\u003c");
    }
    tt_out_text(out, json);
}

void tt_write_page(tt_out *out, const tt_summary *summary)
{
    tt_out json = tt_out_to_memory(out->arena);
    tt_write_summary_json(&json, summary);

    tt_out_text(out, (const char *)tt_page_before_summary);
    write_inside_script(out, tt_out_string(&json));
    tt_out_text(out, (const char *)tt_page_after_summary);
}
