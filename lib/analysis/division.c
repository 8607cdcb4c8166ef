#include "analysis/division.h"

#include <math.h>
#include <string.h>

enum {
    MOST_TURNS = 1024
};

static double busy_time(const tt_cost_curve *curve, int64_t ranks)
{
    return curve->fixed + curve->divided / (double)ranks;
}

double tt_predict_time(const tt_job_model *model, const int64_t *ranks)
{
    double slowest = 0;
    double all = 0;
    for (int i = 0; i < model->count; i++) {
        double time = busy_time(&model->curves[i], ranks[i]);
        slowest = time > slowest ? time : slowest;
        all += time;
    }
    return model->fixed + slowest + model->in_turn * (all - slowest);
}

static int slowest_of(const tt_job_model *model, const int64_t *ranks)
{
    int slowest = 0;
    for (int i = 1; i < model->count; i++) {
        if (busy_time(&model->curves[i], ranks[i]) > busy_time(&model->curves[slowest], ranks[slowest])) {
            slowest = i;
        }
    }
    return slowest;
}

static double saving(const tt_cost_curve *curve, int64_t ranks)
{
    return busy_time(curve, ranks) - busy_time(curve, ranks + 1);
}

static int saves_most(const tt_job_model *model, const int64_t *ranks)
{
    int best = 0;
    for (int i = 1; i < model->count; i++) {
        best = saving(&model->curves[i], ranks[i]) > saving(&model->curves[best], ranks[best]) ? i : best;
    }
    return best;
}

/* Some ranks go, one by one, to the component that is then slowest, and the others to where they save the
 * most. That is the best division for some number of the first kind, so all are tried. In a large job the
 * ranks go in handfuls. */
void tt_divide_ranks(const tt_job_model *model, int64_t total, int64_t *ranks)
{
    int64_t handful = 1 + total / MOST_TURNS;
    int64_t levelled[TT_MOST_DIVIDED];
    for (int i = 0; i < model->count; i++) {
        levelled[i] = 1;
    }
    double best = INFINITY;
    for (int64_t left = total - model->count;; left -= tt_min(handful, left)) {
        int64_t tried[TT_MOST_DIVIDED];
        memcpy(tried, levelled, (size_t)model->count * sizeof *tried);
        for (int64_t rest = left; rest > 0; rest -= handful) {
            tried[saves_most(model, tried)] += tt_min(handful, rest);
        }
        if (tt_predict_time(model, tried) <= best) {
            best = tt_predict_time(model, tried);
            memcpy(ranks, tried, (size_t)model->count * sizeof *tried);
        }
        if (left <= 0) {
            return;
        }
        levelled[slowest_of(model, levelled)] += tt_min(handful, left);
    }
}
