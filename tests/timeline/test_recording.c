/* What a trace keeps, on the injected clock. */
#include "support/unit.h"

#include "record/capture.h"
#include "record/trace.h"

#include <ticktree/ticktree.h>

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

enum {
    US = 1000,
    MS = 1000000,
    SLOW_STEP = 4242
};

static tt_arena arena;

static void timed(const char *name, int64_t time)
{
    ticktree_start(name);
    pass_ns(time);
    ticktree_stop(name);
}

static void run_steps(int64_t steps, int inner_calls)
{
    for (int64_t step = 1; step <= steps; step++) {
        ticktree_start("step");
        timed("physics", step == SLOW_STEP ? 50 * MS : 2 * MS);
        for (int call = 0; call < inner_calls; call++) {
            timed("cell", 100);
        }
        timed("halo", 20 * US);
        ticktree_stop("step");
        ticktree_step();
    }
}

static int start_afresh(void **state)
{
    (void)state;
    tt_arena_free(&arena);
    return ticktree_reset();
}

static const tt_traced_step *step_numbered(const tt_profile *profile, int64_t number)
{
    TT_EACH (const tt_traced_step, step, profile->trace->steps) {
        if (step->number == number) {
            return step;
        }
    }
    fail_msg("step %ld is not kept", (long)number);
    return NULL;
}

/* Of the first thread, that start in [from, until). */
static int64_t calls_of(const tt_profile *profile, const char *name, int64_t from, int64_t until)
{
    const tt_calls *calls = profile->threads.items[0].calls;
    int64_t count = 0;
    for (int64_t i = 0; i < calls->regions.count; i++) {
        count += strcmp(profile->regions.items[calls->regions.items[i]].name, name) == 0 &&
                 calls->starts.items[i] >= from && calls->starts.items[i] < until;
    }
    return count;
}

static int64_t calls_in(const tt_profile *profile, const char *name, const tt_traced_step *step)
{
    return calls_of(profile, name, step->start, step->start + step->duration);
}

static void a_short_run_is_kept_whole(void **state)
{
    (void)state;
    run_steps(10, 3);
    const tt_profile *profile = tt_capture(&arena, 0);
    const tt_calls *calls = profile->threads.items[0].calls;
    assert_int_equal(calls->regions.count, 10 * 6);
    assert_int_equal(profile->trace->left_out, 0);
    assert_int_equal(calls_of(profile, "halo", 2 * MS + 300, 2 * MS + 301), 1);
}

static void a_long_run_keeps_its_start_its_slow_step_a_typical_one_and_its_end(void **state)
{
    (void)state;
    enum {
        STEPS = 20000
    };
    run_steps(STEPS, 3);
    const tt_profile *profile = tt_capture(&arena, 0);
    const tt_traced_step *slow = step_numbered(profile, SLOW_STEP);
    assert_int_equal(slow->duration, 50 * MS + 20 * US + 300);
    int64_t sampled = 0;
    TT_EACH (const tt_traced_step, step, profile->trace->steps) {
        assert_int_equal(calls_in(profile, "physics", step), 1);
        assert_int_equal(calls_in(profile, "cell", step), 3);
        assert_int_equal(step->left_out, 0);
        sampled += step->is_sampled;
    }
    assert_int_equal(sampled, TT_TYPICAL_STEPS);
    assert_int_equal(calls_of(profile, "step", 0, 1), 1);
    assert_int_equal(calls_of(profile, "halo", profile->elapsed - 20 * US, profile->elapsed), 1);

    int64_t kept = profile->threads.items[0].calls->regions.count;
    assert_int_equal(kept + profile->trace->left_out, STEPS * 6);
    assert_true(kept < TT_RINGS * 2 * TT_RING_CALLS + TT_TRACED_STEPS * 6);
    assert_true(profile->trace->whole_until < slow->start && slow->start < profile->trace->whole_from);
}

static void a_hot_region_does_not_push_out_the_shape_of_a_step(void **state)
{
    (void)state;
    enum {
        CELLS = 3000
    };
    run_steps(40, CELLS);
    const tt_profile *profile = tt_capture(&arena, 0);
    assert_true(profile->trace->steps.count >= TT_SLOWEST_STEPS);
    TT_EACH (const tt_traced_step, step, profile->trace->steps) {
        assert_int_equal(calls_in(profile, "physics", step), 1);
        assert_int_equal(calls_in(profile, "halo", step), 1);
        assert_int_equal(calls_in(profile, "cell", step) + step->left_out, CELLS);
    }
}

static int64_t duration_round(const tt_profile *profile, const char *name, int64_t moment)
{
    const tt_calls *calls = profile->threads.items[0].calls;
    int64_t sum = 0;
    for (int64_t i = 0; i < calls->regions.count; i++) {
        if (strcmp(profile->regions.items[calls->regions.items[i]].name, name) == 0 &&
            calls->starts.items[i] <= moment && moment < calls->starts.items[i] + calls->durations.items[i]) {
            sum += calls->durations.items[i];
        }
    }
    return sum;
}

static void a_kept_step_has_the_regions_that_outlast_it_once_and_whole(void **state)
{
    (void)state;
    enum {
        DAYS = 1000,
        HOURS = 10
    };
    ticktree_start("run");
    for (int64_t day = 0; day < DAYS; day++) {
        ticktree_start("day");
        for (int64_t hour = 1; hour <= HOURS; hour++) {
            ticktree_start("hour");
            pass_ns(day * HOURS + hour == SLOW_STEP ? 50 * MS : 2 * MS);
            ticktree_step();
            ticktree_stop("hour");
        }
        ticktree_stop("day");
    }
    const tt_profile *profile = tt_capture(&arena, 0);
    ticktree_stop("run");
    const tt_traced_step *slow = step_numbered(profile, SLOW_STEP);
    assert_int_equal(duration_round(profile, "day", slow->start), 68 * MS);
    TT_EACH (const tt_traced_step, step, profile->trace->steps) {
        assert_int_equal(duration_round(profile, "hour", step->start), step->duration);
        assert_in_range(duration_round(profile, "day", step->start), 20 * MS, 68 * MS);
        assert_int_equal(duration_round(profile, "run", step->start), profile->elapsed);
    }
    const tt_calls *calls = profile->threads.items[0].calls;
    assert_int_equal(calls->regions.count - calls->open + profile->trace->left_out, DAYS * (HOURS + 1));
}

static void without_steps_it_keeps_both_ends_and_what_is_open(void **state)
{
    (void)state;
    ticktree_start("run");
    for (int call = 0; call < 10000; call++) {
        timed("work", US);
    }
    const tt_profile *profile = tt_capture(&arena, 0);
    ticktree_stop("run");
    const tt_calls *calls = profile->threads.items[0].calls;
    assert_int_equal(calls_of(profile, "work", 0, profile->trace->whole_until), TT_RING_CALLS);
    assert_int_equal(calls_of(profile, "work", profile->trace->whole_from, INT64_MAX), TT_RING_CALLS - 1);
    assert_int_equal(calls->open, 1);
    assert_int_equal(calls->durations.items[calls->regions.count - 1], 10 * MS);
}

static void a_loop_of_polls_is_one_call(void **state)
{
    (void)state;
    static tt_node poll;
    tt_thread_trace *trace = tt_trace_new();
    for (int64_t time = 0; time < 5 * (int64_t)MS; time += 100) {
        tt_trace_call_again(trace, &poll, time, time + 50);
    }
    assert_int_equal(trace->rings[0].count + trace->rings[1].count, 0);
    assert_int_equal(trace->rings[2].count, 1);
    assert_int_equal(trace->rings[2].calls[0].started, 0);
    assert_int_equal(trace->rings[2].calls[0].ended, 5 * MS - 50);
    tt_pages_unmap(trace, sizeof *trace);
}

static _Atomic bool has_enough;
static _Atomic int64_t workers_calls;

static void *record_on(void *unused)
{
    while (!atomic_load(&has_enough)) {
        timed("beside", 700);
        atomic_fetch_add(&workers_calls, 1);
    }
    return unused;
}

static void a_thread_that_records_meanwhile_gives_no_torn_call(void **state)
{
    (void)state;
    pthread_t other;
    assert_int_equal(pthread_create(&other, NULL, record_on, NULL), 0);
    for (int round = 0; round < 20 || atomic_load(&workers_calls) < 20 * (int64_t)TT_RING_CALLS; round++) {
        timed("physics", (round + 1) * (int64_t)MS); /* each the slowest so far */
        ticktree_step();
        tt_arena_free(&arena);
        const tt_profile *profile = tt_capture(&arena, 0);
        const tt_calls *calls = profile->threads.items[profile->threads.count - 1].calls;
        for (int64_t i = 0; profile->threads.count > 1 && i < calls->regions.count - calls->open; i++) {
            assert_true(calls->durations.items[i] <= 700); /* less before the origin, on its own clock */
        }
    }
    atomic_store(&has_enough, true);
    pthread_join(other, NULL);
}

int main(void)
{
    use_fake_clock();
    ticktree_set_option("trace", "on");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_short_run_is_kept_whole, start_afresh),
        cmocka_unit_test_setup(a_long_run_keeps_its_start_its_slow_step_a_typical_one_and_its_end,
                               start_afresh),
        cmocka_unit_test_setup(a_hot_region_does_not_push_out_the_shape_of_a_step, start_afresh),
        cmocka_unit_test_setup(a_kept_step_has_the_regions_that_outlast_it_once_and_whole, start_afresh),
        cmocka_unit_test_setup(without_steps_it_keeps_both_ends_and_what_is_open, start_afresh),
        cmocka_unit_test_setup(a_loop_of_polls_is_one_call, start_afresh),
        cmocka_unit_test_setup(a_thread_that_records_meanwhile_gives_no_torn_call, start_afresh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
