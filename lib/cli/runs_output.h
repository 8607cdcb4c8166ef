/* The output options that compare and scaling share. */
#ifndef TT_CLI_RUNS_OUTPUT_H
#define TT_CLI_RUNS_OUTPUT_H

#include "report/runs_reports.h"

enum {
    TT_RUNS_BY_ENDING = -1, /* of the file */
    TT_RUNS_TEXT,
    TT_RUNS_JSON,
    TT_RUNS_HTML
};
extern const char *const tt_runs_formats[];

typedef struct tt_runs_output {
    int format;
    const char *path; /* or null */
} tt_runs_output;

int tt_runs_format(tt_runs_output output);

/* Writes the JSON as it is, or for TT_RUNS_HTML inside the page that draws it. */
void tt_write_runs_data(tt_out *out, int format, const char *json);

/* Also says the warnings on standard error, unless the user is about to read them. */
tt_runs_report tt_prepare_report(tt_runs_output output, char *const *labels, tt_warnings warnings);

#endif
