/* The interface of 2001. It cannot be finalised and a reset keeps names, so the tests run in this order. */
#include "gptl/reports.h"

#include <gpt.h>

#include <sys/stat.h>
#include <unistd.h>

#define OK(call) assert_int_equal(call, 0)
#define FAILS(call) assert_int_equal(call, -1)

int call_compiled_out(void);

static int time_call(const char *name, int milliseconds)
{
    int failures = t_start(name);
    pass_ns(milliseconds * INT64_C(1000000));
    return failures | t_stop(name);
}

static const char *report(void)
{
    OK(t_pr(123456));
    return take_file("timing.123456");
}

static void calls_need_the_right_phase(void **state)
{
    (void)state;
    FAILS(t_start("a"));
    FAILS(t_stop("a"));
    FAILS(t_reset());
    FAILS(t_pr(0));
    FAILS(t_setoption(0, true));
    FAILS(t_setoption(pcl_end + 1, true));
    OK(t_setoption(pcl_start, true));
    OK(t_setoption(pcl_cycles, false));
    OK(t_setoption(usrsys, false));
    OK(t_initialize());
    FAILS(t_initialize());
    FAILS(t_setoption(wall, false));
}

static void the_table_has_the_layout_of_2001(void **state)
{
    (void)state;
    OK(t_start("total"));
    FAILS(t_start("total"));
    for (int i = 1; i <= 3; i++) {
        OK(time_call("kernel", 10 * i));
    }
    OK(time_call("roaming", 1));
    OK(t_stop("total"));
    FAILS(t_stop("total"));
    FAILS(t_start(NULL));
    OK(time_call("roaming", 2));
    OK(t_start("open"));
    OK(call_compiled_out());
    assert_int_not_equal(access("timing.999", F_OK), 0);
    assert_has(report(), "Procid = 123456\n"
                         "Wallclock timer cost est.:        0 usec per start/stop pair\n"
                         "CPU accumulation interval is 0.01 seconds\n"
                         "\n"
                         "Stats for thread 0:\n"
                         "Name             Called    Wallclock Max       Min       \n"
                         "total                    1     0.061     0.061     0.061 \n"
                         "  kernel                 3     0.060     0.030     0.010 \n"
                         "roaming                  2     0.003     0.002     0.001 \n"
                         "Timer open was not off.  No stats will be printed\n"
                         "\n"
                         "TIMER OVERHEAD (wallclock seconds) =     0.000000\n"
                         "OVERHEAD.0   (wallclock seconds) =     0.000000\n");
}

static void timers_may_overlap(void **state)
{
    (void)state;
    OK(t_reset());
    FAILS(t_stop("open"));
    OK(t_start("total"));
    OK(t_start("kernel"));
    pass_ns(1000000);
    OK(t_stop("total"));
    FAILS(t_start("kernel"));
    pass_ns(1000000);
    OK(t_stop("kernel"));
    assert_has(report(), "total                    1     0.001     0.001     0.001 \n"
                         "  kernel                 1     0.002     0.002     0.002 \n"
                         "roaming                  0     0.000     0.000     0.000 \n");
}

static void threads_get_numbered_and_summed_rows(void **state)
{
    (void)state;
#ifdef _OPENMP
    int failures = t_reset();
#pragma omp parallel for num_threads(2) schedule(static, 1) reduction(| : failures)
    for (int thread = 0; thread < 2; thread++) {
        failures |= time_call("shared", 10 + 10 * thread);
        failures |= thread == 0 ? t_start("busy") : time_call("busy", 5) | time_call("alone", 7);
        failures |= thread == 1 ? t_pr(998) | t_reset() : 0;
    }
    OK(failures);
    assert_int_not_equal(access("timing.998", F_OK), 0);
    const char *text = report();
    assert_has(text, "Stats for thread 1:\n"
                     "Name           Called    Wallclock Max       Min       \n"
                     "shared                 1     0.020     0.020     0.020 \n");
    assert_has(text, "\n"
                     "Same stats sorted by timer with thread number appended:\n"
                     "Name               Called    Wallclock Max       Min       \n"
                     "shared.0                   1     0.010     0.010     0.010 \n"
                     "shared.1                   1     0.020     0.020     0.020 \n"
                     "shared.sum                 2     0.030     0.020     0.010 \n"
                     "\n"
                     "busy.1                     1     0.005     0.005     0.005 \n"
                     "busy.sum                   1     0.005     0.005     0.005 \n"
                     "\n"
                     "alone.1                    1     0.007     0.007     0.007 \n"
                     "alone.sum                  1     0.007     0.007     0.007 \n"
                     "\n"
                     "OVERHEAD.0   (wallclock seconds) =     0.000000\n"
                     "OVERHEAD.1   (wallclock seconds) =     0.000000\n");
#else
    skip();
#endif
}

static void long_names_stay_apart_and_widen_the_column(void **state)
{
    (void)state;
    OK(t_reset());
    OK(time_call("a long common start 1", 1));
    OK(time_call("a long common start 2", 2));
    const char *text = report();
    assert_has(text, "Name                   Called    Wallclock");
    assert_has(text, "a long common start 1          1     0.001     0.001     0.001 \n"
                     "a long common start 2          1     0.002     0.002     0.002 \n");
}

static void a_file_that_cannot_be_written_is_an_error(void **state)
{
    (void)state;
    mkdir("timing.5", 0700);
    FAILS(t_pr(5));
    OK(rmdir("timing.5"));
}

int main(void)
{
    use_fake_clock();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(calls_need_the_right_phase),
        cmocka_unit_test(the_table_has_the_layout_of_2001),
        cmocka_unit_test(timers_may_overlap),
        cmocka_unit_test(threads_get_numbered_and_summed_rows),
        cmocka_unit_test(long_names_stay_apart_and_widen_the_column),
        cmocka_unit_test(a_file_that_cannot_be_written_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
