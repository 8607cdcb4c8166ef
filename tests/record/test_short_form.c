/* The fast path's short form, which only the real clock takes: no name may pass for another. */
#include "support/unit.h"

#include "calls/calls.h"
#include "runtime/runtime.h"

#include <ticktree/ticktree.h>

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    LONGEST = 70, /* past the blocks that are compared at once */
    ROUNDS = 4,
    PADDED = 128
};

static int64_t calls_of(const char *name)
{
    int64_t calls = 0;
    ticktree_query(name, &calls, NULL);
    return calls;
}

static void pair(const char *name)
{
    assert_int_equal(ticktree_start(name), TICKTREE_OK);
    assert_int_equal(ticktree_stop(name), TICKTREE_OK);
}

static void padded_pair(const char *name, size_t length)
{
    char buffer[PADDED];
    memset(buffer, ' ', sizeof buffer);
    memcpy(buffer, name, strnlen(name, PADDED));
    assert_int_equal(tt_start_padded(buffer, length), TICKTREE_OK);
    assert_int_equal(tt_stop_padded(buffer, length), TICKTREE_OK);
}

static char *fill(char *name, char letter, size_t length)
{
    memset(name, letter, length);
    name[length] = '\0';
    return name;
}

static int leave_start_up(void **state)
{
    (void)state;
    setenv("OMP_NUM_THREADS", "1", 1);
    tt_ensure_started();
    tt_set_detour(TT_DETOUR_AWAITS_MPI, false);
    return 0;
}

/* After `usual` has become the guess, `other` must still get a row of its own. */
static void assert_told_apart(const char *usual, const char *other, size_t padded_to)
{
    int64_t before = calls_of(other);
    for (int round = 0; round <= ROUNDS; round++) {
        const char *name = round < ROUNDS ? usual : other;
        ticktree_start("parent");
        if (padded_to > 0) {
            padded_pair(name, (size_t)tt_max((int64_t)padded_to, (int64_t)strlen(name)));
        } else {
            pair(name);
        }
        ticktree_stop("parent");
    }
    assert_int_equal(calls_of(other), before + 1);
}

static void names_that_differ_in_one_byte_or_in_length_are_told_apart(void **state)
{
    (void)state;
    static const size_t paddings[] = {0, 1, 64, PADDED};
    char usual[LONGEST + 2];
    char other[LONGEST + 2];
    for (size_t i = 0; i < sizeof paddings / sizeof *paddings; i++) {
        for (size_t length = 1; length <= LONGEST; length++) {
            fill(usual, 'a', length);
            for (size_t at = 0; at < length; at++) {
                fill(other, 'a', length)[at] = 'b';
                assert_told_apart(usual, other, paddings[i]);
            }
            assert_told_apart(usual, fill(other, 'a', length + 1), paddings[i]);
            assert_told_apart(other, usual, paddings[i]);
        }
    }
}

static void a_letter_among_the_blanks_counts(void **state)
{
    (void)state;
    char other[PADDED + 1];
    for (size_t at = 5; at < PADDED; at++) {
        memcpy(fill(other, ' ', at + 1), "halo", 4);
        other[at] = 'x';
        assert_told_apart("halo", other, PADDED);
    }
    assert_told_apart("edge", "edge ", 0);
    for (int round = 0; round < ROUNDS; round++) {
        ticktree_start("parent");
        pair("rim ");
        ticktree_stop("parent");
    }
    ticktree_start("parent");
    padded_pair("rim ", 4);
    ticktree_stop("parent");
    assert_int_equal(calls_of("rim"), 1);
}

static void a_name_may_end_where_its_page_does(void **state)
{
    (void)state;
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    char *pages = mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert_int_equal(mprotect(pages + page, page, PROT_NONE), 0);
    for (size_t length = 1; length <= LONGEST; length++) {
        const char *name = fill(pages + page - length - 1, 'p', length);
        for (int round = 0; round < ROUNDS; round++) {
            pair(name);
        }
        assert_int_equal(calls_of(name), ROUNDS);
    }
    munmap(pages, 2 * page);
}

static void no_name_and_no_handle_are_refused_after_any_guess(void **state)
{
    (void)state;
    for (int round = 0; round < ROUNDS; round++) {
        ticktree_start("guessed");
        assert_int_equal(ticktree_stop_handle(0), TICKTREE_ERROR_ARGUMENT);
        assert_int_equal(ticktree_stop(NULL), TICKTREE_ERROR_ARGUMENT);
        ticktree_stop("guessed");
        assert_int_equal(ticktree_start_handle(0), TICKTREE_ERROR_ARGUMENT);
        assert_int_equal(ticktree_start(NULL), TICKTREE_ERROR_ARGUMENT);
        assert_int_equal(ticktree_start(""), TICKTREE_ERROR_ARGUMENT);
    }
    assert_int_equal(calls_of("guessed"), ROUNDS);
}

/* In random order, addresses are remembered as hints. */
static void a_reused_buffer_misleads_nobody(void **state)
{
    (void)state;
    enum {
        NAMES = 200,
        BUFFERS = 50,
        DRAWS = 20000
    };
    static char buffers[BUFFERS][16];
    int64_t expected[NAMES] = {0};
    unsigned short seed[3] = {1, 7, 3};
    for (int draw = 0; draw < DRAWS; draw++) {
        long number = nrand48(seed) % NAMES;
        char *name = buffers[number % BUFFERS];
        (void)snprintf(name, sizeof buffers[0], "random %ld", number);
        pair(name);
        expected[number]++;
    }
    assert_non_null(tt_this_thread->tree.hints.slots);
    for (int number = 0; number < NAMES; number++) {
        (void)snprintf(buffers[0], sizeof buffers[0], "random %d", number);
        assert_int_equal(calls_of(buffers[0]), expected[number]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_that_differ_in_one_byte_or_in_length_are_told_apart),
        cmocka_unit_test(a_letter_among_the_blanks_counts),
        cmocka_unit_test(a_name_may_end_where_its_page_does),
        cmocka_unit_test(no_name_and_no_handle_are_refused_after_any_guess),
        cmocka_unit_test(a_reused_buffer_misleads_nobody),
    };
    int failures = cmocka_run_group_tests(tests, leave_start_up, NULL);
    (void)fflush(NULL);
    _exit(failures); /* without results, which would list the mistakes */
}
