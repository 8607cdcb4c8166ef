#include "cli/runs_output.h"

#include "base/message.h"
#include "cli/output.h"
#include "report/page.h"
#include "report/page/template.h"

const char *const tt_runs_formats[] = {
    [TT_RUNS_TEXT] = "text", [TT_RUNS_JSON] = "json", [TT_RUNS_HTML] = "html", NULL};

int tt_runs_format(tt_runs_output output)
{
    return output.format == TT_RUNS_BY_ENDING ? tt_format_for_file(output.path, tt_runs_formats)
                                              : output.format;
}

void tt_write_runs_data(tt_out *out, int format, const char *json)
{
    if (format == TT_RUNS_JSON) {
        tt_out_text(out, json);
        return;
    }
    tt_out_text(out, (const char *)tt_runs_before_data);
    tt_out_text(out, "<script id=\"result\" type=\"application/json\">");
    tt_write_inside_script(out, json);
    tt_out_text(out, "</script>");
    tt_out_text(out, (const char *)tt_runs_after_data);
}

tt_runs_report tt_prepare_report(tt_runs_output output, char *const *labels, tt_warnings warnings)
{
    if (tt_runs_format(output) != TT_RUNS_TEXT || !tt_is_standard_output(output.path)) {
        TT_EACH (const tt_warning, warning, warnings) {
            tt_say("%s", warning->text);
        }
    }
    return (tt_runs_report){labels, warnings, tt_style_for(output.path)};
}
