/* Threads: their tables, the by-timer section and the queries across them. */
#include "gptl/cases.h"

#ifdef _OPENMP
#include <omp.h>

static void workers_have_tables_of_their_own(void **state)
{
    (void)state;
    int handle = 0;
    int failures = 0;
    OK(GPTLinitialize()); /* with a limit of 1, which does not keep thread 1 out */
    OK(GPTLstart("serial"));
#pragma omp parallel num_threads(2) reduction(| : failures)
    for (int i = 0; i < 3; i++) {
        failures |= GPTLstart_handle("shared", &handle);
        pass_ms(omp_get_thread_num() == 0 ? 125 : 250);
        if (omp_get_thread_num() == 1) {
            failures |= GPTLstartstop_val("alone", 0.125);
            failures |= GPTLreset_timer("shared") != -1;
        }
        failures |= GPTLstop_handle("shared", &handle);
    }
    OK(failures);
    OK(GPTLstop("serial"));

    assert_has(report(), "Stats for thread 1:\n"
                         "            Called  Recurse     Wall      max      min   selfOH parentOH\n"
                         "  shared         3     -       0.750    0.250    0.250    0.000    0.000\n"
                         "    alone        3     -       0.375    0.125    0.125    0.000    0.000\n"
                         "\n"
                         "Overhead sum =         0 wallclock seconds\n"
                         "Total calls  = 6\n"
                         "\n"
                         "Same stats sorted by timer for threaded regions:\n"
                         "Thd          Called  Recurse     Wall      max      min   selfOH parentOH\n"
                         "000 shared        3     -       0.375    0.125    0.125    0.000    0.000\n"
                         "001 shared        3     -       0.750    0.250    0.250    0.000    0.000\n"
                         "SUM shared        6     -       1.125    0.250    0.125    0.000    0.000\n"
                         "\n"
                         "001 alone         3     -       0.375    0.125    0.125    0.000    0.000\n"
                         "SUM alone         3     -       0.375    0.125    0.125    0.000    0.000\n"
                         "\n"
                         "OVERHEAD.000 (wallclock seconds) =         0\n"
                         "OVERHEAD.001 (wallclock seconds) =         0\n"
                         "OVERHEAD.SUM (wallclock seconds) =         0\n");
    double most = 0;
    double imbalance = 0;
    int count = 0;
    OK(GPTLget_threadwork("shared", &most, &imbalance));
    assert_true(most == 0.75 && imbalance == 0.1875);
    OK(GPTLget_nregions(1, &count));
    assert_int_equal(count, 2);
    FAILS(GPTLget_count("serial", 1, &count));
    FAILS(GPTLget_nregions(2, &count));
    OK(GPTLreset_timer("shared"));
    OK(GPTLget_count("shared", 1, &count));
    assert_int_equal(count, 0);
}

static void nested_teams_lose_no_call(void **state)
{
    (void)state;
    OK(GPTLinitialize());
    omp_set_max_active_levels(2);
#pragma omp parallel num_threads(2)
#pragma omp parallel num_threads(2)
    for (int i = 0; i < 1000; i++) {
        GPTLstart("nested");
        GPTLstop("nested");
    }
    assert_int_equal(GPTLnum_errors(), 0);
    assert_has(report(), "\nSUM nested     4000 ");
}

int test_threads(void)
{
    const struct CMUnitTest tests[] = {
        GPTL_TEST(workers_have_tables_of_their_own),
        GPTL_TEST(nested_teams_lose_no_call),
    };
    return cmocka_run_group_tests_name("threads", tests, NULL, NULL);
}
#else
int test_threads(void)
{
    return 0;
}
#endif
