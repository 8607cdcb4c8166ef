/* The HTML report. */
#ifndef TT_REPORT_PAGE_H
#define TT_REPORT_PAGE_H

#include "base/out.h"
#include "profile/summary.h"

/* One self-contained file, which loads nothing else. Its size does not grow with the number of ranks. */
void tt_write_page(tt_out *out, const tt_summary *summary);

#endif
