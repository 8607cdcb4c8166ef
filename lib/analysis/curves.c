#include "analysis/curves.h"

#include "analysis/likeness.h"
#include "base/out.h"

#include <math.h>

typedef struct {
    double x;
    double y;
    double weight;
} point;
typedef TT_LIST(point) points;

typedef struct {
    double constant;
    double slope;
    bool is_fitted; /* false if all points have one x; the line then goes through 0 */
} line;

typedef struct {
    tt_arena *arena;
    const tt_summary *const *runs;
    int64_t run_count;
    tt_curves *curves;
    tt_working_groups working;
} fitting;

static const double least_variation = 1e-6; /* of x, as a share of its mean square */

/* By least squares, with no negative constant and a slope from 0 to `steepest`. */
static line fit_line(const points *given, double steepest)
{
    double weight = 0;
    point sum = {0};
    double squares = 0;
    double products = 0;
    TT_EACH (const point, at, *given) {
        weight += at->weight;
        sum.x += at->weight * at->x;
        sum.y += at->weight * at->y;
        squares += at->weight * at->x * at->x;
        products += at->weight * at->x * at->y;
    }
    double variation = weight * squares - sum.x * sum.x;
    line fit = {.slope = squares > 0 ? products / squares : 0,
                .is_fitted = variation > least_variation * weight * squares};
    if (fit.is_fitted) {
        fit.slope = fmin((weight * products - sum.x * sum.y) / variation, fit.slope);
    }
    fit.slope = fmin(fmax(fit.slope, 0), steepest);
    fit.constant = fmax((sum.y - fit.slope * sum.x) / weight, 0);
    return fit;
}

static double time_of(const tt_summary *run)
{
    return fmax((double)tt_counted_of(&run->whole)->max, 1);
}

/* Noise grows with a run's length, so it is the relative error that counts. */
static double weight_of(const tt_summary *run)
{
    return 1 / (time_of(run) * time_of(run));
}

static bool is_usable(const tt_summary *run)
{
    return !tt_finding_of_kind(run, TT_FINDING_INCOMPLETE) && run->coupling->cost >= 0;
}

/* Or TT_NONE. */
static int64_t choose_base(const fitting *in)
{
    int64_t base = TT_NONE;
    for (int64_t i = 0; i < in->run_count; i++) {
        const tt_summary *run = in->runs[i];
        int order = base == TT_NONE ? 1 : TT_COMPARE(tt_job_size(run), tt_job_size(in->runs[base]));
        if (is_usable(run) && (order > 0 || (order == 0 && time_of(run) < time_of(in->runs[base])))) {
            base = i;
        }
    }
    return base;
}

static const char *name_of_group(tt_arena *arena, const tt_summary *run, int64_t group)
{
    tt_out name = tt_out_to_memory(arena);
    TT_EACH (const tt_component, component, run->components) {
        if (component->group == group) {
            tt_out_printf(&name, "%s%s", name.used > 0 ? " + " : "", component->name);
        }
    }
    return tt_out_string(&name);
}

/* Whether the same components share their ranks with it in both runs. */
static bool has_same_group(const tt_summary *base, const tt_component *own, const tt_summary *run,
                           const tt_component *other)
{
    TT_EACH (const tt_component, mate, base->components) {
        const tt_component *theirs = tt_counterpart(base, mate, run);
        if ((mate->group == own->group) != (theirs && theirs->group == other->group)) {
            return false;
        }
    }
    return true;
}

/* Returns what keeps the runs from being set side by side, or null. */
static const char *fit_group(const fitting *in, int place)
{
    const tt_summary *base = in->runs[in->curves->base];
    const tt_component *own = in->working.first_components[place];
    tt_fitted_group *group = &in->curves->groups[place];
    group->name = name_of_group(in->arena, base, own->group);
    group->runs = TT_NEW(in->arena, const tt_rank_group *, in->run_count);
    points measured = {0};
    for (int64_t i = 0; i < in->run_count; i++) {
        const tt_summary *run = in->runs[i];
        if (!is_usable(run)) {
            continue;
        }
        const tt_component *other = tt_counterpart(base, own, run);
        if (!other || other->group == TT_NONE || !has_same_group(base, own, run, other)) {
            return tt_format(in->arena, "%s is not on ranks of its own in all runs", group->name);
        }
        if (other->steps != own->steps) {
            return tt_format(in->arena, "the runs are not equally long, in steps of %s", own->name);
        }
        group->runs[i] = &run->coupling->groups.items[other->group];
        double threads = tt_ratio(tt_max(other->threads, 1), tt_max(own->threads, 1));
        *TT_PUSH(in->arena, &measured) = (point){1 / (threads * (double)group->runs[i]->ranks),
                                                 (double)group->runs[i]->busy, weight_of(run)};
    }
    line fit = fit_line(&measured, INFINITY);
    in->curves->model.curves[place] = (tt_cost_curve){fit.constant, fit.slope};
    group->is_fitted = fit.is_fitted;
    return NULL;
}

/* What a run lasts beyond its slowest group is partly fixed, and partly the other groups' turn. */
static void fit_overlap(const fitting *in)
{
    tt_curves *curves = in->curves;
    points measured = {0};
    for (int64_t run = 0; run < in->run_count; run++) {
        double slowest = 0;
        double all = 0;
        for (int i = 0; i < in->working.count && curves->groups[i].runs[run]; i++) {
            slowest = fmax(slowest, (double)curves->groups[i].runs[run]->busy);
            all += (double)curves->groups[i].runs[run]->busy;
        }
        if (is_usable(in->runs[run])) {
            *TT_PUSH(in->arena, &measured) =
                (point){all - slowest, time_of(in->runs[run]) - slowest, weight_of(in->runs[run])};
        }
    }
    line fit = fit_line(&measured, 1);
    curves->model.fixed = fit.constant;
    curves->model.in_turn = fit.slope;
}

static double miss_in(const fitting *in, int64_t run)
{
    int64_t ranks[TT_MOST_DIVIDED];
    tt_job_model model = in->curves->model;
    for (int i = 0; i < model.count; i++) {
        const tt_component *own = in->working.first_components[i];
        const tt_component *other = tt_counterpart(in->runs[in->curves->base], own, in->runs[run]);
        ranks[i] = in->curves->groups[i].runs[run]->ranks;
        model.curves[i].divided *= tt_ratio(tt_max(own->threads, 1), tt_max(other->threads, 1));
    }
    return fabs(tt_predict_time(&model, ranks) / time_of(in->runs[run]) - 1);
}

static const char *fit_model(fitting *in)
{
    tt_curves *curves = in->curves;
    curves->base = choose_base(in);
    if (curves->base == TT_NONE) {
        return "no run is complete and has the waiting of all its components, which ticktree-pmpi measures";
    }
    in->working = tt_working_groups_of(in->runs[curves->base]);
    if (in->working.count < 2) {
        return tt_format(in->arena, "they need from 2 to %d components that work on ranks of their own",
                         TT_MOST_DIVIDED);
    }
    curves->model.count = in->working.count;
    for (int i = 0; i < in->working.count; i++) {
        const char *problem = fit_group(in, i);
        if (problem) {
            return problem;
        }
    }
    fit_overlap(in);
    for (int64_t run = 0; run < in->run_count; run++) {
        curves->worst_miss = fmax(curves->worst_miss, is_usable(in->runs[run]) ? miss_in(in, run) : 0);
    }
    return NULL;
}

tt_curves *tt_fit_curves(tt_arena *arena, const tt_summary *const *runs, int64_t run_count)
{
    for (int64_t i = 0; i < run_count; i++) {
        if (!tt_has_several_components(runs[i])) {
            return NULL;
        }
    }
    fitting in = {arena, runs, run_count, .curves = TT_NEW(arena, tt_curves, 1)};
    in.curves->problem = fit_model(&in);
    if (!in.curves->problem) {
        tt_summary *copy = tt_copy(arena, runs[in.curves->base], 1, sizeof *copy);
        copy->coupling = tt_copy(arena, copy->coupling, 1, sizeof *copy->coupling);
        copy->components.items =
            tt_copy(arena, copy->components.items, copy->components.count, sizeof(tt_component));
        tt_advise(arena, copy, &in.curves->model, "each component keeps to its curve");
        in.curves->advised = copy;
    }
    return in.curves;
}
