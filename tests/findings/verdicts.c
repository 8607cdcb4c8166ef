/* Scores the findings on made-up runs whose causes are known. docs/findings.md gives the method.
 *
 *     verdicts                the quick part, as a test
 *     verdicts FIRST COUNT    the table for those seeds; with a count of 1, all about that run
 */
#include "base/file.h"
#include "findings/model.h"
#include "report/text.h"
#include "support/unit.h"

#include <fenv.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    QUICK_RUNS = 100,
    MOST_QUICK_SIZE = 500, /* ranks x threads x steps */
    MOST_TYPES = 64,
    DOMINANT_FACTOR = 4 /* a cause that costs so many times what the other does must come first */
};

typedef struct {
    int runs;
    int right;
} tally;

typedef struct {
    tally healthy;
    tally told[MOST_TYPES]; /* by the type of the costliest cause */
    tally untold[MOST_TYPES];
    tally stakes;
    tally later_findings;
    int broken_laws;
} score;

typedef struct {
    model *drawn;
    const tt_summary *summary;
    int64_t costs[MOST_CAUSES];
    bool can_be_told[MOST_CAUSES];
} run;

static bool is_on_performance(const tt_finding *finding)
{
    return tt_finding_is_about(finding->kind, TT_ABOUT_PERFORMANCE);
}

/* A parallel construct stands for the region that it is in. */
static const char *region_of(const run *made, const tt_finding *finding)
{
    const tt_summary_region *named = tt_summary_at(made->summary, finding->region);
    int64_t region = named->kind == TT_KIND_OPENMP ? named->parent : finding->region;
    return region == TT_NONE ? "" : made->summary->regions.items[region].name;
}

static bool has_its_region(const run *made, const tt_finding *finding, const cause *planted)
{
    const char *expected = planted->type->region == IN_ITS_REGION ? planted->action->region : "";
    return planted->type->region == ANYWHERE || strcmp(region_of(made, finding), expected) == 0;
}

/* A cause that strikes all ranks, or moves, must be laid to none. */
static bool has_its_ranks(const run *made, const tt_finding *finding, const cause *planted)
{
    if (planted->rank_count == 0 || planted->rank_count == made->drawn->job.ranks) {
        return finding->ranks.count == 0 || planted->rank_count > 0;
    }
    TT_EACH (const int64_t, rank, finding->ranks) {
        if (!planted->ranks[*rank]) {
            return false;
        }
    }
    return finding->ranks.count > 0;
}

static bool names(const run *made, const tt_finding *finding, const cause *planted)
{
    return tt_finding_is(finding, planted->type->finding) && has_its_region(made, finding, planted) &&
           has_its_ranks(made, finding, planted);
}

/* Where the data cannot tell, a finding must say what to switch on, and must not lead away from the cause: it
 * names the cause's region, or no region. */
static bool is_fair_guess(const run *made, const tt_finding *finding, const cause *planted)
{
    const job *ran = &made->drawn->job;
    bool advises = (ran->without_wrappers && strstr(finding->text, "ticktree-pmpi")) ||
                   (ran->without_steps && strstr(finding->text, "ticktree_step"));
    char word[NAME_SIZE + 2];
    snprintf(word, sizeof word, "%s ",
             planted->action && *planted->action->region ? planted->action->region : "regions");
    bool admits_it = strstr(finding->text, "cannot tell") && strstr(finding->text, word);
    return advises && (finding->region == TT_NONE || has_its_region(made, finding, planted) || admits_it);
}

/* The cause that the finding is about, or -1. */
static int cause_of(const run *made, const tt_finding *finding)
{
    const model *drawn = made->drawn;
    for (int i = 0; i < drawn->cause_count; i++) {
        if (names(made, finding, &drawn->causes[i])) {
            return i;
        }
    }
    int found = -1;
    for (int i = 0; i < drawn->cause_count; i++) {
        if (!made->can_be_told[i] && is_fair_guess(made, finding, &drawn->causes[i])) {
            found = found < 0 || made->costs[i] > made->costs[found] ? i : found;
        }
    }
    return found;
}

static const tt_finding *first_finding(const run *made)
{
    TT_EACH (const tt_finding, finding, made->summary->findings) {
        if (is_on_performance(finding)) {
            return finding;
        }
    }
    return NULL;
}

static int costliest(const run *made)
{
    return made->drawn->cause_count > 1 && made->costs[1] > made->costs[0];
}

static bool has_right_verdict(const run *made)
{
    const tt_finding *first = first_finding(made);
    int worst = costliest(made);
    if (!first) {
        return made->drawn->cause_count == 0 || !made->can_be_told[worst];
    }
    int named = cause_of(made, first);
    return named >= 0 &&
           (!made->can_be_told[worst] || made->costs[worst] <= DOMINANT_FACTOR * made->costs[named]);
}

static bool count(tally *counted, bool is_right)
{
    counted->runs++;
    counted->right += is_right;
    return is_right;
}

/* A finding that names no planted cause can stake no more than all of them cost. */
static bool has_fair_stakes(const run *made)
{
    int64_t staked[MOST_CAUSES + 1] = {0};
    TT_EACH (const tt_finding, finding, made->summary->findings) {
        staked[cause_of(made, finding) + 1] += is_on_performance(finding) ? finding->stake : 0;
    }
    return staked[0] <= made->costs[0] + made->costs[1] && staked[1] <= made->costs[0] &&
           staked[2] <= made->costs[1];
}

/* No region is charged with more than the time of its slowest rank in each step could come to, and all
 * stakes together fit in the run. What was not measured is absent, and only that is asked for. */
static bool keeps_the_laws(const run *made)
{
    const tt_summary *summary = made->summary;
    const job *ran = &made->drawn->job;
    bool keeps =
        !summary->whole.stats[TT_WAIT] == ran->without_wrappers && !summary->steps == ran->without_steps;
    keeps &= !summary->whole.stats[TT_OPENMP] == !ran->with_openmp;
    int64_t staked = 0;
    TT_EACH (const tt_finding, finding, summary->findings) {
        const tt_summary_region *region = tt_summary_at(summary, finding->region);
        staked += is_on_performance(finding) ? finding->stake : 0;
        keeps &= finding->stake <= region->stats[TT_WALL]->mean * region->ranks + region->ranks;
        keeps &= (ran->without_wrappers && ran->ranks > 1) || !strstr(finding->text, "ticktree-pmpi");
        keeps &= ran->without_steps || !strstr(finding->text, "ticktree_step");
        bool is_inferred = ran->without_wrappers && strcmp(finding->kind, "imbalance") == 0;
        keeps &= !is_inferred || strstr(finding->text, "ticktree-pmpi");
    }
    return keeps && staked <= tt_summary_elapsed(summary);
}

static void describe(const run *made, const char *fault)
{
    const model *drawn = made->drawn;
    double elapsed = (double)tt_summary_elapsed(made->summary);
    printf("seed %llu, %s: %d ranks, %d threads%s, %d steps%s%s, %.1f s\n", (unsigned long long)drawn->seed,
           fault, drawn->job.ranks, drawn->job.threads, drawn->job.with_openmp ? " in teams" : "",
           drawn->job.steps, drawn->job.without_steps ? " unmarked" : "",
           drawn->job.without_wrappers ? ", no wrappers" : "", elapsed / 1e9);
    for (int i = 0; i < drawn->cause_count; i++) {
        const cause *planted = &drawn->causes[i];
        int first = 0;
        while (planted->rank_count > 0 && !planted->ranks[first]) {
            first++;
        }
        printf("  planted: %s in '%s' on %d ranks from %d, costing %.1f%%%s\n", planted->type->name,
               planted->action ? planted->action->region : "", planted->rank_count, first,
               100 * (double)made->costs[i] / elapsed, made->can_be_told[i] ? "" : "; cannot be told");
    }
    TT_EACH (const tt_finding, finding, made->summary->findings) {
        printf("  %s %.1f%%: %s\n", finding->kind, 100 * (double)finding->stake / elapsed, finding->text);
    }
}

static run make_run(model *drawn)
{
    run made = {.drawn = drawn};
    for (int i = 0; i < drawn->cause_count; i++) {
        cause *planted = &drawn->causes[i];
        made.costs[i] = cost_of(drawn, planted);
        made.can_be_told[i] = !planted->type->can_be_told || planted->type->can_be_told(drawn, planted);
    }
    made.summary = simulate(drawn->job);
    return made;
}

static void judge(const run *made, score *total)
{
    tally *group = &total->healthy;
    if (made->drawn->cause_count > 0) {
        int worst = costliest(made);
        group = made->can_be_told[worst] ? total->told : total->untold;
        group += made->drawn->causes[worst].type - cause_types;
    }
    if (!count(group, has_right_verdict(made))) {
        describe(made, "wrong verdict");
    }
    if (made->drawn->cause_count > 0 && !count(&total->stakes, has_fair_stakes(made))) {
        describe(made, "too much at stake");
    }
    TT_EACH (const tt_finding, finding, made->summary->findings) {
        if (is_on_performance(finding) && finding != first_finding(made) &&
            !count(&total->later_findings, cause_of(made, finding) >= 0)) {
            describe(made, "wrong later finding");
        }
    }
    if (!keeps_the_laws(made)) {
        total->broken_laws++;
        describe(made, "a law is broken");
    }
}

static tally sum_of(const tally *by_type)
{
    tally sum = {0};
    for (int type = 0; type < cause_type_count; type++) {
        sum.runs += by_type[type].runs;
        sum.right += by_type[type].right;
    }
    return sum;
}

static void print_row(const char *label, tally told, tally untold)
{
    printf("%-32s %5d of %5d", label, told.right, told.runs);
    if (untold.runs > 0) {
        printf(" %11d of %5d", untold.right, untold.runs);
    }
    printf("\n");
}

static void print_score(const score *total)
{
    printf("%-32s %14s %20s\n", "Right", "data can tell", "data cannot tell");
    for (int type = 0; type < cause_type_count; type++) {
        print_row(cause_types[type].name, total->told[type], total->untold[type]);
    }
    print_row("All causes", sum_of(total->told), sum_of(total->untold));
    print_row("Healthy runs with no finding", total->healthy, (tally){0});
    print_row("Runs with no stake too high", total->stakes, (tally){0});
    print_row("Later findings that are planted", total->later_findings, (tally){0});
    printf("Runs that break a law: %d\n", total->broken_laws);
}

static void small_runs_get_right_verdicts_and_keep_the_laws(void **state)
{
    (void)state;
    score total = {0};
    for (uint64_t seed = 1, runs = 0; runs < QUICK_RUNS; seed++) {
        model *drawn = draw_model(seed);
        if (drawn->job.ranks * drawn->job.threads * drawn->job.steps <= MOST_QUICK_SIZE) {
            run made = make_run(drawn);
            judge(&made, &total);
            runs++;
        }
    }
    print_score(&total);
    tally told = sum_of(total.told);
    tally untold = sum_of(total.untold);
    assert_true(told.runs > QUICK_RUNS / 2 && total.healthy.runs > QUICK_RUNS / 10);
    assert_in_range(told.runs - told.right + untold.runs - untold.right, 0, QUICK_RUNS / 50);
    assert_int_equal(total.healthy.right, total.healthy.runs);
    assert_int_equal(total.stakes.right, total.stakes.runs);
    assert_int_equal(total.broken_laws, 0);
}

static void write_summary(tt_out *out, const void *summary)
{
    tt_write_summary_text(out, summary);
}

int main(int argc, char **argv)
{
    feenableexcept(FE_DIVBYZERO | FE_INVALID | FE_OVERFLOW); /* as a model built with -ffpe-trap does */
    if (argc != 3) {
        const struct CMUnitTest tests[] = {cmocka_unit_test(small_runs_get_right_verdicts_and_keep_the_laws)};
        return cmocka_run_group_tests(tests, NULL, NULL);
    }
    uint64_t first = strtoull(argv[1], NULL, 10);
    uint64_t runs = strtoull(argv[2], NULL, 10);
    score total = {0};
    for (uint64_t seed = first; seed < first + runs; seed++) {
        run made = make_run(draw_model(seed));
        if (runs == 1) {
            describe(&made, has_right_verdict(&made) ? "right" : "wrong");
            fflush(stdout);
            tt_write_to(STDOUT_FILENO, write_summary, made.summary);
            return 0;
        }
        judge(&made, &total);
    }
    print_score(&total);
    return 0;
}
