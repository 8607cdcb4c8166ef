/* timing.N, in the layout of 2001. */
#ifndef TT_DROPIN_GPT_REPORT_H
#define TT_DROPIN_GPT_REPORT_H

#include "dropin/dropin.h"

#include <gpt.h>

typedef struct tt_gpt_setup {
    bool is_on[pcl_end + 1];
    int slots[pcl_end]; /* of the counters that are on */
    int thread_count;
    int procid;
} tt_gpt_setup;

/* `context` is a tt_gpt_setup. */
void tt_gpt_write_report(tt_out *out, const void *context);

#endif
