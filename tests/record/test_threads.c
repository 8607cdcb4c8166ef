/* Plain threads. These also run under ThreadSanitizer. */
#include "support/recorded.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>

enum {
    THREADS = 8,
    NAMES = 600, /* enough for the tables to grow */
    ROUNDS = 5
};

static pthread_barrier_t together;
static atomic_bool keep_going;

static void run_threads(int count, void *(*work)(void *), void (*meanwhile)(void))
{
    static int numbers[THREADS];
    pthread_t threads[THREADS];
    pthread_barrier_init(&together, NULL, (unsigned)count);
    for (int i = 0; i < count; i++) {
        numbers[i] = i;
        assert_int_equal(pthread_create(&threads[i], NULL, work, &numbers[i]), 0);
    }
    if (meanwhile) {
        meanwhile();
    }
    for (int i = 0; i < count; i++) {
        pthread_join(threads[i], NULL);
    }
    pthread_barrier_destroy(&together);
}

static void *create_regions(void *number)
{
    char name[32];
    ticktree_start("hold a record");
    pthread_barrier_wait(&together);
    ticktree_stop("hold a record");
    for (int call = 0; call < ROUNDS * NAMES; call++) {
        ticktree_handle handle = 0;
        (void)snprintf(name, sizeof name, "shared %d", call % NAMES);
        ticktree_register(name, &handle);
        ticktree_start_handle(handle);
        (void)snprintf(name, sizeof name, "own %d", *(int *)number);
        spend(name, 1);
        ticktree_stop_handle(handle);
    }
    return NULL;
}

static void threads_that_create_regions_at_once_count_exactly(void **state)
{
    (void)state;
    run_threads(THREADS, create_regions, NULL);
    look();
    assert_int_equal(summary->regions.count, 1 + NAMES * (1 + THREADS));
    TT_EACH (const tt_summary_region, region, summary->regions) {
        if (strncmp(region->name, "hold", 4) != 0) {
            assert_int_equal(region->calls, region->parent == TT_NONE ? THREADS * ROUNDS : ROUNDS);
            assert_int_equal(region->stats[TT_WALL]->max, ROUNDS);
        }
    }
    int64_t calls = 0;
    ticktree_query("own 3", &calls, NULL);
    assert_int_equal(calls, ROUNDS * NAMES);
}

static void *stop_the_other_threads_region(void *unused)
{
    (void)unused;
    spend("own", 1);
    return ticktree_stop("handed over") == TICKTREE_ERROR_UNBALANCED ? NULL : &together;
}

static void a_stop_on_another_thread_is_named_and_harmless(void **state)
{
    (void)state;
    ticktree_start("outer");
    ticktree_start("handed over");
    run_threads(1, stop_the_other_threads_region, NULL);
    pass_ns(5);
    ticktree_stop("outer");
    look();
    assert_region("outer", 1, 5, 0);
    assert_region("own", 1, 1, 1);
    assert_int_equal(count_findings("unbalanced", "handed over was stopped without a start"), 1);
}

static void *work_briefly(void *unused)
{
    spend("brief", 1);
    ticktree_start("left open");
    return unused;
}

static void ended_threads_hand_their_records_on(void **state)
{
    (void)state;
    look();
    int64_t records = profile->threads.count;
    for (int round = 0; round < 200; round++) {
        run_threads(2, work_briefly, NULL);
    }
    look();
    assert_int_equal(region_at("brief")->calls, 400);
    assert_int_equal(region_at("left open")->open, 0);
    assert_in_range(profile->threads.count, 1, records + 2);
    assert_int_equal(count_findings("unbalanced", "left open was started and never stopped, 400 times"), 1);
}

static void *record_until_told(void *unused)
{
    char name[32];
    for (int call = 0; atomic_load(&keep_going); call++) {
        (void)snprintf(name, sizeof name, "inner %d", call % NAMES);
        ticktree_start("outer");
        spend(name, 10);
        ticktree_stop("outer");
    }
    return unused;
}

static int64_t rows_seen;
static int64_t rows_inconsistent;

static void capture_repeatedly(void)
{
    for (int capture = 0; capture < 20 || rows_seen < NAMES; capture++) {
        look();
        TT_EACH (const tt_thread_profile, thread, profile->threads) {
            TT_EACH (const tt_row, row, thread->rows) {
                /* A thread that is descheduled inside an update may be one call ahead in its total. */
                int64_t ahead = row->wall - row->unstopped - 10 * row->calls;
                rows_inconsistent += row->starts - row->stops != row->open || row->self > row->wall ||
                                     row->shortest > row->longest || (ahead != 0 && ahead != 10);
                rows_seen++;
            }
        }
    }
    atomic_store(&keep_going, false);
}

static void a_report_among_recording_threads_is_consistent(void **state)
{
    (void)state;
    atomic_store(&keep_going, true);
    run_threads(2, record_until_told, capture_repeatedly);
    assert_int_equal(rows_inconsistent, 0);
}

int main(void)
{
    use_fake_clock();
    const struct CMUnitTest tests[] = {
        FRESH_TEST(a_stop_on_another_thread_is_named_and_harmless),
        FRESH_TEST(ended_threads_hand_their_records_on),
        FRESH_TEST(a_report_among_recording_threads_is_consistent),
        FRESH_TEST(threads_that_create_regions_at_once_count_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
