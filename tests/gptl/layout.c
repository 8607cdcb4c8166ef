/* timing.NNNNNN on one thread, to the column. */
#include "gptl/cases.h"

#include <sys/stat.h>

static void the_table_has_gptls_layout(void **state)
{
    (void)state;
    OK(GPTLinitialize());
    OK(GPTLstart("total"));
    OK(GPTLstart("init"));
    time_call("io", 20);
    OK(GPTLstop("init"));
    for (int i = 0; i < 3; i++) {
        OK(GPTLstart("step"));
        time_call("kernel", 10);
        time_call("io", 1.08);
        OK(GPTLstop("step"));
    }
    OK(GPTLstart("rec"));
    time_call("rec", 6);
    time_call("rec", 6);
    OK(GPTLstop("rec"));
    OK(GPTLstop("total"));
    OK(GPTLstart("open"));
    pass_ms(500);

    const char *text = report();
    assert_memory_equal(text, "GPTL version info: ", 19);
    assert_lacks(text, "WARNING");
    assert_has(text, " MB\n"
                     "\n"
                     "Stats for thread 0:\n"
                     "               Called  Recurse     Wall      max      min   selfOH parentOH\n"
                     "  total             1     -       0.065    0.065    0.065    0.000    0.000\n"
                     "    init            1     -       0.020    0.020    0.020    0.000    0.000\n"
                     "    step            3     -       0.033    0.011    0.011    0.000    0.000\n"
                     "*     io            4     -       0.023    0.020 1.08e-03    0.000    0.000\n"
                     "      kernel        3     -       0.030    0.010    0.010    0.000    0.000\n"
                     "    rec             3        2    0.012    0.012    0.012    0.000    0.000\n"
                     "! open              0     -    0.00e+00 0.00e+00 0.00e+00    0.000    0.000\n"
                     "\n"
                     "Overhead sum =         0 wallclock seconds\n"
                     "Total calls  = 15\n"
                     "thread 0 long name translations (empty when no auto-instrumentation):\n"
                     "\n"
                     "Multiple parent info for thread 0:\n");
    assert_has(text, "\n\n       1 init\n       3 step\n       4   io\n\n");
    assert_has(text, "\nThread mapping:\nGPTLthreadid[0] = 0\n");
}

static void nest(const char *outer, const char *inner, int times)
{
    OK(GPTLstart(outer));
    for (int i = 0; i < times; i++) {
        time_call(inner, 1);
    }
    OK(GPTLstop(outer));
}

static void initialise_for_shape(int method)
{
    OK(GPTLsetoption(GPTLwall, 0));
    OK(GPTLsetoption(GPTLprint_method, method));
    OK(GPTLinitialize());
}

static void each_method_picks_its_parent(void **state)
{
    (void)state;
#define P "  p              1     -   \n"
#define Q "  q              1     -   \n"
#define R "  r              1     -   \n"
#define S "  s              1     -   \n"
#define X "*   x            6     -   \n"
    const char *const tables[] = {
        [GPTLfirst_parent] = "Recurse\n" P X Q R S "Overhead",
        [GPTLlast_parent] = "Recurse\n" P Q R S X "Overhead",
        [GPTLmost_frequent] = "Recurse\n" P Q X R S "Overhead",
        [GPTLfull_tree] = "Recurse\n" P X Q X R X S X "Overhead",
    };
    for (int method = GPTLfirst_parent; method <= GPTLfull_tree; method++) {
        initialise_for_shape(method);
        nest("p", "x", 1);
        nest("q", "x", 2);
        nest("r", "x", 2);
        nest("s", "x", 1);
        assert_has(report(), tables[method]);
        OK(GPTLfinalize());
    }
    OK(GPTLinitialize());
}

static void timers_that_run_under_each_other_are_both_shown(void **state)
{
    (void)state;
#define HEN_OVER_EGG "* hen            6     -   \n*   egg          6     -   \n"
#define EGG_OVER_HEN "* egg            6     -   \n*   hen          6     -   \n"
    const char *const tables[] = {
        [GPTLmost_frequent] = "Recurse\n" HEN_OVER_EGG "Overhead",
        [GPTLfull_tree] = "Recurse\n" HEN_OVER_EGG EGG_OVER_HEN "Overhead",
    };
    for (int method = GPTLmost_frequent; method <= GPTLfull_tree; method++) {
        initialise_for_shape(method);
        nest("hen", "egg", 5);
        nest("egg", "hen", 5);
        const char *text = report();
        assert_has(text, tables[method]);
        assert_has(text, "\n       1 GPTL_ROOT\n       5 egg\n       6   hen\n");
        OK(GPTLfinalize());
    }
    OK(GPTLinitialize());
}

/* Each of two timers on a level runs under both of the level above: 2^40 lines if all were repeated. */
static void a_full_tree_stays_bounded(void **state)
{
    (void)state;
    initialise_for_shape(GPTLfull_tree);
    for (int level = 0; level < 40; level++) {
        for (int pair = 0; pair < 4; pair++) {
            char outer[32];
            char inner[32];
            snprintf(outer, sizeof outer, "level%d.%d", level, pair / 2);
            snprintf(inner, sizeof inner, "level%d.%d", level + 1, pair % 2);
            nest(outer, inner, 1);
        }
    }
    const char *text = report();
    assert_has(text, " level40.1 ");
    assert_has(text, "Thread mapping");
}

static void overlap_gives_true_times_in_a_flat_table(void **state)
{
    (void)state;
    int warnings = GPTLnum_warn();
    OK(GPTLinitialize());
    for (int i = 0; i < 2; i++) {
        OK(GPTLstart("early"));
        pass_ms(10);
        OK(GPTLstart("late"));
        pass_ms(20);
        OK(GPTLstop("early"));
        pass_ms(40);
        OK(GPTLstop("late"));
    }
    time_call("late", 60);
    assert_int_equal(GPTLnum_warn(), warnings + 1);
    const char *text = report();
    assert_has(text, "\nWARNING: IMPERFECT NESTING");
    assert_has(text, "            Called  Recurse     Wall      max      min   selfOH parentOH\n"
                     "early            2     -       0.060    0.030    0.030    0.000    0.000\n"
                     "late             3     -       0.180    0.060    0.060    0.000    0.000\n");
    assert_lacks(text, "Multiple parent info");
    assert_int_equal(GPTLnum_warn(), warnings + 1);
}

static void options_add_and_remove_parts(void **state)
{
    (void)state;
    OK(GPTLsetoption(GPTLcpu, 1));
    OK(GPTLsetoption(GPTLpercent, 1));
    OK(GPTLsetoption(GPTLoverhead, 0));
    OK(GPTLsetoption(GPTLdopr_preamble, 0));
    OK(GPTLsetoption(GPTLdopr_multparent, 0));
    OK(GPTLsetoption(GPTLdopr_threadsort, 0));
    OK(GPTLsetoption(GPTLmaxthreads, 2));
    OK(GPTLinitialize());
    OK(GPTLstartstop_val("whole", 4));
    OK(GPTLstartstop_val("part", 1));
    nest("other", "part", 1);
    const char *text = report();
    assert_has(
        text, "            Called  Recurse     usr       sys  usr+sys     Wall      max      min %_of_whol\n"
              "  whole          1     -     0.0e+00  0.0e+00  0.0e+00    4.000    4.000    4.000   100.00\n");
    assert_has(text, "    1.001    1.000 1.00e-03    25.02\n");
    assert_has(text, "\nStats for thread 1:\n");
    assert_has(text, "GPTLthreadid[1] = -1\n");
    assert_lacks(text, "Print method");
    assert_lacks(text, "Multiple parent info");
    assert_lacks(text, "Same stats");
}

static void a_million_calls_get_an_exponent(void **state)
{
    (void)state;
    initialise_for_shape(GPTLmost_frequent);
    for (int i = 0; i < 999999; i++) {
        GPTLstart("often");
        GPTLstop("often");
    }
    assert_has(report(), "  often     999999     -   \n");
    nest("often", "often", 20);
    const char *text = report();
    assert_has(text, "  often    1.0e+06    2e+01\n");
    assert_has(text, "Total calls  = 1.000e+06\n");
}

static void a_name_stays_text_on_its_line(void **state)
{
    (void)state;
    initialise_for_shape(GPTLmost_frequent);
    time_call("%s%n\nStats", 1);
    const char *text = report();
    assert_has(text, "\n  %s%n\\");
    assert_has(text, "Stats        1     -   \n");
}

static void a_file_that_cannot_be_written_is_an_error(void **state)
{
    (void)state;
    OK(GPTLinitialize());
    OK(GPTLpr_file("stderr"));
    struct stat status;
    assert_int_not_equal(stat("stderr", &status), 0);
    FAILS(GPTLpr_file("no such folder/timing"));
    FAILS(GPTLpr_file("/dev/full"));
    FAILS(GPTLpr_file(NULL));
}

int test_layout(void)
{
    const struct CMUnitTest tests[] = {
        GPTL_TEST(the_table_has_gptls_layout),
        GPTL_TEST(each_method_picks_its_parent),
        GPTL_TEST(timers_that_run_under_each_other_are_both_shown),
        GPTL_TEST(a_full_tree_stays_bounded),
        GPTL_TEST(overlap_gives_true_times_in_a_flat_table),
        GPTL_TEST(options_add_and_remove_parts),
        GPTL_TEST(a_million_calls_get_an_exponent),
        GPTL_TEST(a_name_stays_text_on_its_line),
        GPTL_TEST(a_file_that_cannot_be_written_is_an_error),
    };
    return cmocka_run_group_tests_name("layout", tests, NULL, NULL);
}
