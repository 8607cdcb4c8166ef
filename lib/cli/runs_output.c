#include "cli/runs_output.h"

#include "base/message.h"
#include "cli/output.h"

const char *const tt_runs_formats[] = {[TT_RUNS_TEXT] = "text", [TT_RUNS_JSON] = "json", NULL};

bool tt_wants_json(tt_runs_output output)
{
    bool by_ending = output.format == TT_RUNS_BY_ENDING;
    return (by_ending ? tt_format_for_file(output.path, tt_runs_formats) : output.format) == TT_RUNS_JSON;
}

tt_runs_report tt_prepare_report(tt_runs_output output, char *const *labels, tt_warnings warnings)
{
    if (tt_wants_json(output) || !tt_is_standard_output(output.path)) {
        TT_EACH (const tt_warning, warning, warnings) {
            tt_say("%s", warning->text);
        }
    }
    return (tt_runs_report){labels, warnings, tt_style_for(output.path)};
}
