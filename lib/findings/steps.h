#ifndef TT_FINDINGS_STEPS_H
#define TT_FINDINGS_STEPS_H

#include "findings/finding.h"

/* What uneven work in a region cost in the few steps that stand out, as far as those were sampled. */
int64_t tt_loss_in_slow_steps(const tt_analysis *analysis, int64_t region);

#endif
