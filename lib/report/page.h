/* The HTML report. */
#ifndef TT_REPORT_PAGE_H
#define TT_REPORT_PAGE_H

#include "base/out.h"
#include "report/timeline.h"

/* One self-contained file, which loads nothing else. Its size does not grow with the number of ranks.
 * `links_components` is for a page in a job's folder, whose components have their own pages. `traces` may be
 * null. */
void tt_write_page(tt_out *out, const tt_summary *summary, bool links_components, const tt_traces *traces);

/* Writes JSON so that it cannot end the script element around it. */
void tt_write_inside_script(tt_out *out, const char *json);

#endif
