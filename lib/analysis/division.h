/* How to divide a job's ranks among components that run side by side. */
#ifndef TT_ANALYSIS_DIVISION_H
#define TT_ANALYSIS_DIVISION_H

#include "base/compiler.h"

enum {
    TT_MOST_DIVIDED = 16
};

/* On p ranks, a component is busy for fixed + divided / p nanoseconds. */
typedef struct tt_cost_curve {
    double fixed;
    double divided;
} tt_cost_curve;

/* The job lasts as long as its slowest component, plus `in_turn` of the others' time, plus `fixed`. */
typedef struct tt_job_model {
    int count;
    tt_cost_curve curves[TT_MOST_DIVIDED];
    double in_turn; /* 0 if the components overlap fully, and 1 if they run one after another */
    double fixed;
} tt_job_model;

/* In nanoseconds. `ranks` is by component, and at least 1 each. */
double tt_predict_time(const tt_job_model *model, const int64_t *ranks);

/* Fills `ranks` with the quickest division of `total`, which is at least the number of components. */
void tt_divide_ranks(const tt_job_model *model, int64_t total, int64_t *ranks);

#endif
