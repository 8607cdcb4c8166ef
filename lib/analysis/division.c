#include "analysis/division.h"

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

/* Where two are equally slow, one more rank saves nothing yet, and goes to one of those. */
static int best_for_next_rank(const tt_job_model *model, int64_t *ranks)
{
    int best = 0;
    double best_time = 0;
    for (int i = 0; i < model->count; i++) {
        bool is_slower =
            busy_time(&model->curves[i], ranks[i]) > busy_time(&model->curves[best], ranks[best]);
        ranks[i]++;
        double time = tt_predict_time(model, ranks);
        ranks[i]--;
        if (i == 0 || time < best_time || (time <= best_time && is_slower)) {
            best = i;
            best_time = time;
        }
    }
    return best;
}

/* Each further rank saves less than the last, so giving them out one by one finds the best. In a large job
 * they go in handfuls. */
void tt_divide_ranks(const tt_job_model *model, int64_t total, int64_t *ranks)
{
    enum {
        MOST_TURNS = 16384
    };
    for (int i = 0; i < model->count; i++) {
        ranks[i] = 1;
    }
    for (int64_t left = total - model->count; left > 0;) {
        int64_t handful = tt_min(1 + total / MOST_TURNS, left);
        ranks[best_for_next_rank(model, ranks)] += handful;
        left -= handful;
    }
}
