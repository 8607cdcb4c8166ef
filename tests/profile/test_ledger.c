/* The ledger's laws, over seeded random runs that go through the real recording, merge and reports. */
#include "support/recorded.h"

#include "calls/file_calls.h"
#include "calls/mpi_calls.h"
#include "report/exports.h"
#include "report/text.h"
#include "runtime/runtime.h"

#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    RUNS = 100,
    MOST_RANKS = 5,
    EVENTS = 120,
    MOST_DEPTH = 4
};

typedef struct {
    int seed;
    bool has_listener;
    bool is_unwrapped;
    bool with_io;
} plan;

/* Summed over the ranks, as the program itself would have timed them. */
static struct truth {
    int64_t work;
    int64_t mpi;
    int64_t in_files;
    int64_t in_own_files; /* outside MPI, and no part of `work` */
    int64_t paused;
    int64_t startup;
} truth;

static unsigned short seed[3];

static int64_t roll(int64_t sides)
{
    return nrand48(seed) % sides;
}

static void pass_in(int64_t *account)
{
    int64_t time = 1000 * (1 + roll(500));
    *account += time;
    pass_ns(time);
}

static bool uses_files;

static void use_file(int64_t *account)
{
    tt_file_call call = tt_file_call_begin();
    pass_in(account);
    tt_file_call_end(call, tt_file_named(roll(2) ? "/a" : "/b"), (tt_file_action)roll(TT_FILE_ACTIONS), 0);
}

static void call_mpi(uint64_t key)
{
    static const tt_kind kinds[] = {TT_KIND_MPI_OTHER, TT_KIND_MPI_EXCHANGE, TT_KIND_MPI_ROOTED,
                                    TT_KIND_MPI_ALL,   TT_KIND_MPI_FILE,     TT_KIND_MPI_FILE_ALL};
    tt_kind kind = kinds[key % TT_COUNT_OF(kinds)];
    tt_node *call = tt_mpi_call_begin(tt_mpi_words[kind], strlen(tt_mpi_words[kind]), kind);
    int64_t before = truth.mpi;
    pass_in(&truth.mpi);
    if (uses_files) {
        use_file(&truth.mpi);
    }
    truth.in_files += tt_kinds[kind].account == TT_ACCOUNT_IO ? truth.mpi - before : 0;
    tt_mpi_call_end(call, 8, 8, tt_hash_pair(key, 1));
}

static void pause_for_a_while(void)
{
    bool is_startup = roll(2);
    is_startup ? tt_mpi_startup_begin() : (void)ticktree_disable();
    pass_in(is_startup ? &truth.startup : &truth.paused);
    is_startup ? tt_mpi_startup_end() : (void)ticktree_enable();
}

static void run_rank(void)
{
    static const char *const names[] = {"a", "b", "c"};
    const char *open[MOST_DEPTH];
    int depth = 0;
    for (int event = 1; event <= EVENTS; event++) {
        int64_t dice = roll(100);
        if (event % 4 == 0) {
            call_mpi((uint64_t)event / 4);
        } else if (dice < 25 && depth < MOST_DEPTH) {
            open[depth] = names[roll(TT_COUNT_OF(names))];
            ticktree_start(open[depth++]);
        } else if (dice < 55 && depth > 0) {
            ticktree_stop(open[--depth]);
        } else if (dice < 60) {
            pause_for_a_while();
        } else if (dice < 63 && depth > 0) {
            ticktree_add("elsewhere", 10);
        } else if (dice >= 80 && uses_files) {
            use_file(&truth.in_own_files);
        }
        pass_in(&truth.work);
    }
    while (depth > 0) {
        ticktree_stop(open[--depth]);
    }
}

static void *listen_all_the_run(void *elapsed)
{
    tt_node *call = tt_mpi_call_begin("MPI_Recv", 8, TT_KIND_MPI_EXCHANGE);
    pass_ns(*(int64_t *)elapsed);
    tt_mpi_call_end(call, 4, 4, TT_KEY_BY_PATH);
    return NULL;
}

static void run_job(tt_arena *arena, void *context)
{
    const plan *job = context;
    memcpy(seed, (unsigned short[]){3, (unsigned short)job->seed, 5}, sizeof seed);
    truth = (struct truth){0};
    uses_files = job->with_io;
    tt_merge *merge = TT_NEW(arena, tt_merge, 1);
    int64_t ranks = 2 + roll(MOST_RANKS - 1);
    for (int64_t rank = 0; rank < ranks; rank++) {
        start_afresh(NULL);
        int64_t began = fake_now;
        run_rank();
        pthread_t listener;
        int64_t elapsed = fake_now - began;
        if (job->has_listener && pthread_create(&listener, NULL, listen_all_the_run, &elapsed) == 0) {
            pthread_join(listener, NULL);
        }
        profile = tt_capture(arena, 0);
        profile->rank = rank;
        profile->run.ranks = ranks;
        profile->mpi_wrapped = !job->is_unwrapped;
        profile->io_wrapped = job->with_io;
        tt_merge_add(arena, merge, profile);
    }
    summary = tt_summarize(arena, merge, NULL);
}

static void simulate(plan job)
{
    tt_arena_free(&recorded_arena);
    assert_true(tt_arena_run(&recorded_arena, run_job, &job));
}

static void assert_mean(const tt_stat *stat, int64_t total)
{
    assert_in_range(llabs((stat ? stat->mean : 0) - total / summary->run.ranks), 0, 1);
}

static void assert_parts_add_up(const tt_summary_region *region)
{
    tt_accounts accounts = tt_accounts_of(region);
    int64_t sum = 0;
    for (int account = 0; account < TT_ACCOUNT_COUNT; account++) {
        assert_true(accounts.time[account] >= 0 || account == TT_ACCOUNT_OPENMP || account == TT_ACCOUNT_IO);
        sum += tt_max(accounts.time[account], 0);
    }
    assert_in_range(llabs(sum - tt_counted_of(region)->mean), 0, 2);
    assert_in_range(tt_counted_of(region)->max, 0, region->stats[TT_WALL]->max);
}

static void the_parts_add_up_and_none_is_negative(void **state)
{
    (void)state;
    for (int run = 0; run < RUNS; run++) {
        simulate((plan){.seed = run});
        const tt_summary_region *whole = &summary->whole;
        assert_mean(whole->stats[TT_WORK], truth.work);
        assert_mean(whole->stats[TT_MPI], truth.mpi);
        assert_mean(whole->stats[TT_PAUSED], truth.paused);
        assert_mean(whole->stats[TT_MPI_STARTUP], truth.startup);
        assert_mean(whole->stats[TT_WALL], truth.work + truth.mpi + truth.paused + truth.startup);
        assert_in_range(whole->stats[TT_IO]->mean, 1, truth.in_files / summary->run.ranks);
        assert_parts_add_up(whole);
        TT_EACH (const tt_summary_region, region, summary->regions) {
            assert_parts_add_up(region);
        }
        double shares = 0;
        for (int account = 0; account < TT_ACCOUNT_COUNT; account++) {
            shares += fmax(whole->ledger->share[account], 0);
        }
        assert_true(fabs(shares - 1) < 1e-9);
        int64_t in_files = 0;
        TT_EACH (const tt_bin, bin, summary->bins) {
            assert_in_range(bin->io, 0, bin->transfer);
            in_files += bin->io;
            assert_true(bin->work >= 0 && bin->wait >= 0 && bin->transfer >= 0);
            assert_in_range(bin->work + bin->wait + bin->transfer, tt_counted_of(whole)->min,
                            tt_counted_of(whole)->max);
        }
        assert_in_range(in_files, 1, truth.in_files);
    }
}

static void file_calls_are_booked_once_with_and_without_mpi(void **state)
{
    (void)state;
    for (int run = 0; run < RUNS; run++) {
        simulate((plan){.seed = run, .with_io = true});
        const tt_summary_region *whole = &summary->whole;
        assert_mean(whole->stats[TT_WORK], truth.work + truth.in_own_files);
        assert_mean(whole->stats[TT_IO_OUTSIDE_MPI], truth.in_own_files);
        assert_in_range(whole->stats[TT_IO]->mean * summary->run.ranks, truth.in_own_files,
                        truth.in_own_files + truth.in_files);
        assert_int_equal(tt_accounts_of(whole).time[TT_ACCOUNT_IO], whole->stats[TT_IO]->mean);
        assert_in_range(
            llabs(tt_accounts_of(whole).time[TT_ACCOUNT_USEFUL] - truth.work / summary->run.ranks), 0, 1);
        assert_parts_add_up(whole);
        TT_EACH (const tt_summary_region, region, summary->regions) {
            assert_parts_add_up(region);
        }
        simulate((plan){.seed = run, .with_io = true, .is_unwrapped = true});
        assert_mean(summary->whole.stats[TT_IO], truth.in_own_files);
        const double *share = summary->whole.ledger->share;
        assert_true(share[TT_ACCOUNT_WAIT] < 0 &&
                    fabs(share[TT_ACCOUNT_USEFUL] + share[TT_ACCOUNT_IO] - 1) < 1e-9);
    }
}

static void a_service_thread_changes_no_account(void **state)
{
    (void)state;
    for (int run = 0; run < RUNS; run++) {
        simulate((plan){.seed = run});
        tt_ledger alone = *summary->whole.ledger;
        simulate((plan){.seed = run, .has_listener = true});
        assert_memory_equal(summary->whole.ledger, &alone, sizeof alone);
        assert_int_equal(summary->whole.stats[TT_SERVICE]->max, summary->whole.stats[TT_WALL]->max);
        assert_int_equal(region_at("MPI_Recv")->stats[TT_WAIT]->max, 0);
    }
}

static const char *text;
static const char *csv;

static void write_reports(tt_arena *arena, void *unused)
{
    (void)unused;
    tt_out out = tt_out_to_memory(arena);
    tt_write_summary_text(&out, summary);
    text = tt_out_string(&out);
    out = tt_out_to_memory(arena);
    tt_write_csv(&out, summary, NULL);
    csv = tt_out_string(&out);
}

static void what_was_not_measured_is_said_to_be_so(void **state)
{
    (void)state;
    for (int run = 0; run < RUNS / 10; run++) {
        simulate((plan){.seed = run, .is_unwrapped = true});
        tt_arena_run(&recorded_arena, write_reports, NULL);
        assert_null(summary->whole.ledger);
        assert_non_null(strstr(text, "not measured: link or preload ticktree-pmpi"));
        assert_null(strstr(csv, "wait_"));
        simulate((plan){.seed = run});
        assert_true(summary->whole.ledger->share[TT_ACCOUNT_OPENMP] < 0);
        tt_arena_run(&recorded_arena, write_reports, NULL);
        assert_non_null(strstr(text, "ticktree-io"));
    }
}

static void one_name_has_one_figure(void **state)
{
    (void)state;
    for (int run = 0; run < RUNS; run++) {
        simulate((plan){.seed = run});
        tt_arena_run(&recorded_arena, write_reports, NULL);
        const double *share = summary->whole.ledger->share;
        assert_true(fabs(share[TT_ACCOUNT_USEFUL] - summary->whole.efficiency->parallel) < 0.00011);
        char expected[128];
        (void)snprintf(expected, sizeof expected, "%s useful work, %s waiting, %s transfer",
                       tt_percent(share[TT_ACCOUNT_USEFUL]).text, tt_percent(share[TT_ACCOUNT_WAIT]).text,
                       tt_percent(share[TT_ACCOUNT_TRANSFER]).text);
        assert_non_null(strstr(text, expected));
        TT_EACH (const tt_summary_region, region, summary->regions) {
            int64_t work = tt_accounts_of(region).time[TT_ACCOUNT_USEFUL];
            (void)snprintf(expected, sizeof expected, ",%.9f,", 1e-9 * (double)work);
            assert_non_null(strstr(csv, expected));
            assert_true(!region->efficiency || strstr(text, tt_duration(work).text));
        }
    }
}

int main(void)
{
    use_fake_clock();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_parts_add_up_and_none_is_negative),
        cmocka_unit_test(file_calls_are_booked_once_with_and_without_mpi),
        cmocka_unit_test(a_service_thread_changes_no_account),
        cmocka_unit_test(what_was_not_measured_is_said_to_be_so),
        cmocka_unit_test(one_name_has_one_figure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
