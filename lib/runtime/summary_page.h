/* The page that a job leaves in its folder. */
#ifndef TT_RUNTIME_SUMMARY_PAGE_H
#define TT_RUNTIME_SUMMARY_PAGE_H

#include "profile/summary.h"

/* Returns 0 or an errno value. A small job's page gets timelines from the rank files that are there. */
int tt_write_summary_page(tt_arena *arena, const char *folder, const tt_summary *summary);

#endif
