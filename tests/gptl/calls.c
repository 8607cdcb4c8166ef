/* Return codes, options, handles, queries and the life cycle. */
#include "gptl/cases.h"

#include "probes/counters.h"

#include <errno.h>
#include <math.h>
#include <sys/mman.h>

static double wall_of(const char *name)
{
    double seconds = -1;
    OK(GPTLget_wallclock(name, 0, &seconds));
    return seconds;
}

static int region_count(void)
{
    int count = -1;
    OK(GPTLget_nregions(0, &count));
    return count;
}

static void calls_need_the_right_phase(void **state)
{
    (void)state;
    double time = 0;
    int number = 0;
    FAILS(GPTLstart("a"));
    FAILS(GPTLstop("a"));
    FAILS(GPTLstart_handle("a", &number));
    FAILS(GPTLstartstop_val("a", 1));
    FAILS(GPTLpr(0));
    FAILS(GPTLreset());
    FAILS(GPTLreset_timer("a"));
    FAILS(GPTLstamp(&time, &time, &time));
    FAILS(GPTLget_nregions(0, &number));
    FAILS(GPTLget_threadwork("a", &time, &time));
    FAILS(GPTLfinalize());
    assert_int_equal(GPTLnum_errors(), 11);
    OK(GPTLinitialize());
    FAILS(GPTLinitialize());
    FAILS(GPTLsetoption(GPTLcpu, 1));
    FAILS(GPTLsetutr(GPTLnanotime));
    assert_has(report(), "\nWARNING: some GPTL calls failed");
}

static void options_are_checked(void **state)
{
    (void)state;
    const int refused[][2] = {{-1, 1},
                              {8, 1},
                              {54, 1},
                              {GPTLnarrowprint, 1},
                              {GPTLtablesize, 1},
                              {GPTLmaxthreads, 0},
                              {GPTLmaxthreads, 65537},
                              {GPTLmem_growth, -1},
                              {GPTLmem_growth, 101}};
    for (int i = 0; i < TT_COUNT_OF(refused); i++) {
        FAILS(GPTLsetoption(refused[i][0], refused[i][1]));
    }
    OK(GPTLsetoption(GPTLsync_mpi, 1));
    OK(GPTLsetoption(GPTLtablesize, 2));
    OK(GPTLsetoption(GPTLdopr_collision, 1));
    assert_int_equal(GPTLsetoption(GPTLpersec, 0), tt_counters_built_in() ? 0 : -1);
    assert_int_equal(GPTLsetoption(GPTLmultiplex, 0), tt_counters_built_in() ? 0 : -1);
    assert_int_equal(GPTL_PAPIlibraryinit(), tt_counters_built_in() ? 0 : -1);
    OK(GPTLsetutr(GPTLgettimeofday));
    OK(GPTLsetutr(GPTLplacebo));
    FAILS(GPTLsetutr(GPTLread_real_time));
    FAILS(GPTLsetutr(6));
    OK(GPTLinitialize());
}

static void queries_cover_finished_calls_under_all_parents(void **state)
{
    (void)state;
    OK(GPTLinitialize());
    time_call("work", 250);
    OK(GPTLstart("outer"));
    time_call("work", 500);
    OK(GPTLstart("work"));
    pass_ms(1000);

    int count = 0;
    int is_on = 0;
    double wall = 0;
    double cpu = 0;
    OK(GPTLquery("work", 0, &count, &is_on, &wall, &cpu, &cpu, NULL, 0));
    assert_true(count == 2 && is_on == 1 && wall == 0.75);
    OK(GPTLget_wallclock_latest("work", -1, &wall));
    assert_true(wall == 0.5);
    FAILS(GPTLget_count("unknown", 0, &count));
    FAILS(GPTLget_count("work", 1, &count));
    FAILS(GPTLget_count("work", 0, NULL));
    FAILS(GPTLget_eventvalue("work", "PAPI_TOT_CYC", 0, &wall));
}

static void a_given_value_counts_while_its_name_runs(void **state)
{
    (void)state;
    OK(GPTLinitialize());
    OK(GPTLstart("io"));
    OK(GPTLstartstop_val("io", 2));
    OK(GPTLstart("inner"));
    OK(GPTLstartstop_val("io", 4));
    pass_ms(250);
    OK(GPTLstop("inner"));
    OK(GPTLstop("io"));
    assert_true(count_of("io") == 3 && wall_of("io") == 6.25);
    assert_has(report(), "\n  io             3     -       6.250    4.000    0.250 ");
}

static void a_given_value_is_the_latest_under_any_parent(void **state)
{
    (void)state;
    double latest = 0;
    OK(GPTLinitialize());
    pass_ms(1);
    time_call("io", 250);
    OK(GPTLstart("outer"));
    OK(GPTLstartstop_val("io", 2));
    OK(GPTLget_wallclock_latest("io", 0, &latest));
    assert_true(latest == 2);
}

static void bad_calls_change_nothing(void **state)
{
    (void)state;
    OK(GPTLinitialize());
    OK(GPTLstart("good"));
    errno = EDOM;
    FAILS(GPTLstop("never started"));
    FAILS(GPTLstart(""));
    FAILS(GPTLstart(NULL));
    FAILS(GPTLstop(NULL));
    FAILS(GPTLreset_timer(NULL));
    FAILS(GPTLstartstop_val("value", -1));
    FAILS(GPTLstartstop_val("value", NAN));
    assert_int_equal(errno, EDOM);
    OK(GPTLstop("good"));
    FAILS(GPTLstop("good"));
    assert_int_equal(count_of("good"), 1);
    assert_int_equal(region_count(), 1);
    assert_int_equal(GPTLnum_errors(), 8);
}

static void long_names_and_deep_stacks_work(void **state)
{
    (void)state;
    enum {
        DEPTH = 200
    };
    char name[128];
    OK(GPTLinitialize());
    for (int i = 0; i < 2 * DEPTH; i++) {
        snprintf(name, sizeof name, "%0100d", i < DEPTH ? i : 2 * DEPTH - 1 - i);
        OK(i < DEPTH ? GPTLstart(name) : GPTLstop(name));
    }
    assert_int_equal(region_count(), DEPTH);
    assert_has(report(), name);
}

static void a_handle_is_tied_to_its_name(void **state)
{
    (void)state;
    int early = 0;
    int late = 0;
    OK(GPTLinit_handle("a", &early));
    OK(GPTLinitialize());
    assert_int_equal(region_count(), 0);
    OK(GPTLstart("a"));
    FAILS(GPTLstop_handle("a", &late));
    OK(GPTLstop_handle("a", &early));
    OK(GPTLstart_handle("a", &late));
    assert_int_equal(late, early);
    FAILS(GPTLstart_handle("b", &late));
    FAILS(GPTLstop_handle("b", &late));
    FAILS(GPTLstart_handle("a", NULL));
    OK(GPTLstop("a"));
    assert_int_equal(count_of("a"), 2);
    assert_int_equal(region_count(), 1);
}

static void names_are_listed_byte_for_byte(void **state)
{
    (void)state;
    char name[16] = "...............";
    OK(GPTLinitialize());
    time_call("listed", 1);
    OK(GPTLget_regionname(0, 0, name, 4));
    assert_string_equal(name, "list...........");
    time_call("caf\xe9", 1);
    OK(GPTLget_regionname(-1, 1, name, sizeof name));
    assert_string_equal(name, "caf\xe9");
    FAILS(GPTLget_regionname(0, 2, name, sizeof name));
    FAILS(GPTLget_regionname(0, -1, name, sizeof name));
}

static void disabled_calls_do_nothing(void **state)
{
    (void)state;
    int handle = 0;
    double untouched = 7;
    OK(GPTLinitialize());
    OK(GPTLstart("running"));
    OK(GPTLdisable());
    OK(GPTLdisable());
    OK(GPTLstop("running"));
    OK(GPTLstart_handle("skipped", &handle));
    OK(GPTLstop_handle("skipped", &handle));
    OK(GPTLinit_handle("skipped", &handle));
    OK(GPTLstartstop_val("skipped", 1));
    OK(GPTLget_threadwork("skipped", &untouched, &untouched));
    OK(GPTLstart("skipped"));
    assert_true(handle == 0 && untouched == 7 && count_of("running") == 0);
    OK(GPTLenable());
    FAILS(GPTLstop("skipped"));
    OK(GPTLstop("running"));
    assert_int_equal(region_count(), 1);
}

static void the_depth_limit_skips_deeper_timers(void **state)
{
    (void)state;
    OK(GPTLsetoption(GPTLdepthlimit, 1));
    OK(GPTLinitialize());
    OK(GPTLstart("top"));
    time_call("below", 250);
    time_call("top", 250);
    OK(GPTLstartstop_val("below", 1));
    OK(GPTLstop("top"));
    assert_true(region_count() == 1 && count_of("top") == 1 && wall_of("top") == 0.5);
}

static void a_reset_keeps_names_and_stops_timers(void **state)
{
    (void)state;
    OK(GPTLinitialize());
    OK(GPTLstartstop_val("kept", 2));
    OK(GPTLstartstop_val("zeroed", 2));
    OK(GPTLstart("zeroed"));
    OK(GPTLreset_timer("zeroed"));
    OK(GPTLreset_timer("unknown"));
    FAILS(GPTLstop("zeroed"));
    assert_true(wall_of("kept") == 2 && wall_of("zeroed") == 0 && count_of("zeroed") == 0);

    OK(GPTLstart("kept"));
    OK(GPTLreset());
    FAILS(GPTLstop("kept"));
    time_call("after", 250);
    assert_true(wall_of("kept") == 0 && region_count() == 3);
    assert_has(report(), "\n  after          1");
}

static void initialising_again_starts_afresh(void **state)
{
    (void)state;
    int count = 0;
    double wall = 0;
    OK(GPTLsetoption(GPTLdepthlimit, 1));
    OK(GPTLsetoption(GPTLwall, 0));
    OK(GPTLinitialize());
    time_call("again", 1);
    time_call("once", 1);
    FAILS(GPTLstartstop_val("again", 1));
    OK(GPTLdisable());
    OK(GPTLfinalize());
    assert_int_equal(GPTLnum_errors(), 0);
    FAILS(GPTLstart("again"));

    OK(GPTLinitialize());
    FAILS(GPTLget_count("once", 0, &count));
    OK(GPTLstart("again"));
    time_call("deeper", 1);
    OK(GPTLstop("again"));
    assert_true(region_count() == 2 && count_of("again") == 1 && count_of("deeper") == 1);
    FAILS(GPTLget_wallclock("again", 0, &wall));
}

static void stamps_and_memory_are_read(void **state)
{
    (void)state;
    double before = 0;
    double after = 0;
    double user = -1;
    double system = -1;
    float peak = 0;
    float size = 0;
    float resident = 0;
    OK(GPTLinitialize());
    OK(GPTLstamp(&before, &user, &system));
    pass_ms(1500);
    OK(GPTLstamp(&after, &user, &system));
    assert_true(fabs(after - before - 1.5) < 1e-9 && user >= 0 && system >= 0);
    OK(GPTLget_memusage(&peak));
    OK(GPTLget_procsiz(&size, &resident));
    assert_true(peak > 0.1 && peak < 10000 && resident > 0.1 && size > resident);
}

static void an_event_becomes_a_column(void **state)
{
    (void)state;
    enum {
        PAGES = 100,
        PAGE = 65536
    };
    int code = 0;
    char name[128];
    bool is_counted = GPTLevent_name_to_code("perf::PAGE-FAULTS", &code) == 0 && GPTLsetoption(code, 1) == 0;
    OK(GPTLinitialize());
    if (!is_counted) {
        skip();
    }
    OK(GPTLevent_code_to_name(code, name));
    char *pages = mmap(NULL, PAGES * PAGE, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert_ptr_not_equal(pages, MAP_FAILED);
    madvise(pages, PAGES * PAGE, MADV_NOHUGEPAGE);
    OK(GPTLstart("touch"));
    for (int page = 0; page < PAGES; page++) {
        pages[page * PAGE] = 1;
    }
    OK(GPTLstop("touch"));
    OK(munmap(pages, PAGES * PAGE));

    double faults = 0;
    double time = 0;
    long long counters[2] = {0, -1};
    OK(GPTLget_eventvalue("touch", name, 0, &faults));
    OK(GPTLquery("touch", 0, &code, &code, &time, &time, &time, counters, 2));
    assert_in_range(counters[0], PAGES, 10 * PAGES);
    assert_true(faults == (double)counters[0] && counters[1] == -1);
    const char *text = report();
    assert_has(text, "   selfOH parentOH PAGE-FAU\n");
    snprintf(name, sizeof name, "    0.000 %8lld\n", counters[0]);
    assert_has(text, name);
}

int test_calls(void)
{
    const struct CMUnitTest tests[] = {
        GPTL_TEST(calls_need_the_right_phase),
        GPTL_TEST(options_are_checked),
        GPTL_TEST(queries_cover_finished_calls_under_all_parents),
        GPTL_TEST(a_given_value_counts_while_its_name_runs),
        GPTL_TEST(a_given_value_is_the_latest_under_any_parent),
        GPTL_TEST(bad_calls_change_nothing),
        GPTL_TEST(long_names_and_deep_stacks_work),
        GPTL_TEST(a_handle_is_tied_to_its_name),
        GPTL_TEST(names_are_listed_byte_for_byte),
        GPTL_TEST(disabled_calls_do_nothing),
        GPTL_TEST(the_depth_limit_skips_deeper_timers),
        GPTL_TEST(a_reset_keeps_names_and_stops_timers),
        GPTL_TEST(initialising_again_starts_afresh),
        GPTL_TEST(stamps_and_memory_are_read),
        GPTL_TEST(an_event_becomes_a_column),
    };
    return cmocka_run_group_tests_name("calls", tests, NULL, NULL);
}
