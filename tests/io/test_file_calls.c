/* File calls in the tree, the accounts and the list of files, on the injected clock. */
#include "support/recorded.h"

#include "calls/file_calls.h"
#include "calls/mpi_calls.h"

#include <pthread.h>
#include <stdio.h>

static void write_to(const char *name, int64_t bytes, int64_t time)
{
    tt_file_call call = tt_file_call_begin();
    pass_ns(time);
    tt_file_call_end(call, tt_file_named(name), TT_FILE_WRITE, bytes);
}

static void a_call_is_a_region_and_no_useful_work(void **state)
{
    (void)state;
    ticktree_start("output");
    pass_ns(100);
    write_to("/a", 10, 300);
    write_to("/b", 20, 600);
    ticktree_stop("output");
    look();
    assert_region("output", 1, 1000, 100);
    assert_region("output > (file write)", 2, 900, 900);
    assert_int_equal(region_at("output")->stats[TT_IO]->mean, 900);
    assert_int_equal(tt_accounts_of(&summary->whole).time[TT_ACCOUNT_USEFUL], 100);
    assert_int_equal(summary->files.count, 2);
    assert_string_equal(summary->files.items[0].name, "/b");
    assert_int_equal(summary->files.items[0].time, 600);
}

static void a_region_with_a_file_calls_name_shares_its_row(void **state)
{
    (void)state;
    ticktree_start("namesakes");
    spend("(file write)", 5);
    write_to("/a", 10, 300);
    ticktree_stop("namesakes");
    look();
    assert_int_equal(profile->regions.count, 2);
    assert_int_equal(region_at("namesakes > (file write)")->calls, 2);
}

static void a_reset_clears_the_files(void **state)
{
    (void)state;
    write_to("/a", 10, 300);
    ticktree_reset();
    pass_ns(10);
    look();
    assert_int_equal(summary->files.count, 0);
    assert_int_equal(summary->whole.stats[TT_IO]->max, 0);
}

static void a_call_inside_another_counts_once(void **state)
{
    (void)state;
    tt_file_call outer = tt_file_call_begin();
    pass_ns(100);
    write_to("/log", 1, 30);
    tt_file_call_end(outer, tt_file_named("/a"), TT_FILE_READ, 5);
    look();
    assert_region("(file read)", 1, 100, 100);
    assert_region("(file write)", 1, 30, 30);
}

static void a_call_in_a_recursion_is_nobodys_self_time(void **state)
{
    (void)state;
    ticktree_start("a");
    ticktree_start("b");
    pass_ns(7);
    ticktree_start("a");
    pass_ns(20);
    write_to("/a", 1, 100);
    ticktree_stop("a");
    ticktree_stop("b");
    ticktree_stop("a");
    look();
    assert_region("a", 2, 127, 20);
    assert_region("a > b", 1, 127, 7);
}

static void inside_mpi_only_the_file_is_told(void **state)
{
    (void)state;
    tt_node *call = tt_mpi_call_begin("MPI_File_write", 14, TT_KIND_MPI_FILE);
    assert_int_equal(tt_opener_now(), TT_OPENER_MPI_FILE_CALL);
    write_to("/a", 10, 300);
    tt_mpi_call_end(call, 10, 0, TT_KEY_NONE);
    look();
    assert_region("MPI_File_write", 1, 300, 300);
    assert_int_equal(summary->files.items[0].bytes_written, 10);
}

static void *write_in_background(void *region)
{
    if (region) {
        ticktree_start(region);
    }
    write_to("/a", 10, 1000);
    if (region) {
        ticktree_stop(region);
    }
    return NULL;
}

static void a_thread_in_the_background_does_not_own_the_rank(void **state)
{
    (void)state;
    ticktree_start("solve");
    for (int has_timer = 0; has_timer < 2; has_timer++) {
        pthread_t thread;
        pthread_create(&thread, NULL, write_in_background, has_timer ? "writer" : NULL);
        pthread_join(thread, NULL);
    }
    ticktree_stop("solve");
    look();
    assert_int_equal(summary->whole.stats[TT_IO]->max, 0);
    assert_int_equal(region_at("writer")->stats[TT_IO]->max, 1000);
    assert_int_equal(summary->files.items[0].time, 2000);
}

static void merge_team(tt_arena *arena, void *unused)
{
    (void)unused;
    tt_region regions[] = {{"team", TT_NONE, TT_KIND_OPENMP}, {"(file write)", 0, TT_KIND_FILE_WRITE}};
    tt_row works[] = {{.wall = 1000, .self = 1000, .team = 2000}};
    tt_row writes[] = {{.wall = 1000}, {.region = 1, .wall = 1000, .self = 1000}};
    tt_thread_profile threads[] = {{.rows = {works, 1, 1}}, {.number = 1, .rows = {writes, 2, 2}}};
    profile = tt_capture(arena, 0);
    profile->elapsed = 1000;
    profile->team_width = 2;
    profile->regions.items = regions;
    profile->threads.items = threads;
    profile->regions.count = profile->threads.count = 2;
    summary = tt_summarize(arena, tt_merge_of(arena, profile), NULL);
}

static void one_thread_of_a_team_writes_while_the_other_works(void **state)
{
    (void)state;
    assert_true(tt_arena_run(&recorded_arena, merge_team, NULL));
    tt_accounts accounts = tt_run_accounts(summary);
    assert_int_equal(accounts.time[TT_ACCOUNT_USEFUL], 500);
    assert_int_equal(accounts.time[TT_ACCOUNT_IO], 500);
    assert_int_equal(accounts.time[TT_ACCOUNT_OPENMP], 0);
}

static void totals_stay_exact_past_every_bound(void **state)
{
    (void)state;
    enum {
        FILES = 20000
    };
    for (int64_t i = 1; i <= FILES; i++) {
        char name[32];
        (void)snprintf(name, sizeof name, "/file%d", (int)i);
        write_to(name, i, i == 5000 ? 1000000 : 1);
    }
    look();
    assert_in_range(profile->files.count, 1000, 1025);
    assert_in_range(summary->files.count, 200, 257);
    assert_string_equal(summary->files.items[0].name, "/file5000");
    assert_string_equal(summary->files.items[1].name, TT_OTHER_FILES);
    tt_file_use all = {0};
    TT_EACH (const tt_file_use, file, summary->files) {
        tt_file_use_add(&all, file);
    }
    assert_int_equal(all.bytes_written, FILES * (FILES + 1) / 2);
    assert_int_equal(all.time, summary->whole.stats[TT_IO]->max);
}

int main(void)
{
    use_fake_clock();
    tt_file_calls_attach(NULL);
    const struct CMUnitTest tests[] = {
        FRESH_TEST(a_call_is_a_region_and_no_useful_work),
        FRESH_TEST(a_region_with_a_file_calls_name_shares_its_row),
        FRESH_TEST(a_reset_clears_the_files),
        FRESH_TEST(a_call_inside_another_counts_once),
        FRESH_TEST(a_call_in_a_recursion_is_nobodys_self_time),
        FRESH_TEST(inside_mpi_only_the_file_is_told),
        FRESH_TEST(a_thread_in_the_background_does_not_own_the_rank),
        FRESH_TEST(one_thread_of_a_team_writes_while_the_other_works),
        FRESH_TEST(totals_stay_exact_past_every_bound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
