/* For unit tests of the live library: what it has recorded so far, looked up by path. */
#ifndef TT_TESTS_RECORDED_H
#define TT_TESTS_RECORDED_H

#include "support/unit.h"

#include "calls/query.h"
#include "record/capture.h"
#include "record/threads.h"
#include "results/summarize.h"

#include <ticktree/ticktree.h>

static tt_arena recorded_arena;
static tt_profile *profile;
static tt_summary *summary;

static inline void capture_and_summarize(tt_arena *arena, void *unused)
{
    (void)unused;
    profile = tt_capture(arena, 0);
    summary = tt_summarize(arena, tt_merge_of(arena, profile), NULL);
}

/* Sets `profile` and `summary`. */
static inline void look(void)
{
    tt_arena_free(&recorded_arena);
    assert_true(tt_arena_run(&recorded_arena, capture_and_summarize, NULL));
}

/* A cmocka set-up function. */
static inline int start_afresh(void **state)
{
    (void)state;
    ticktree_enable();
    for (tt_thread *thread = tt_first_thread(); thread; thread = TT_GET(thread->next)) {
        tt_thread_close_regions(thread);
    }
    TT_SET(tt_serial.node, NULL);
    ticktree_reset();
    return 0;
}
#define FRESH_TEST(test) cmocka_unit_test_setup(test, start_afresh)

/* For a path such as "a > b"; null if there is none. */
static inline const tt_summary_region *find_region(const char *path)
{
    for (int64_t i = 0; i < summary->regions.count; i++) {
        if (strcmp(tt_summary_path(&recorded_arena, summary, i), path) == 0) {
            return &summary->regions.items[i];
        }
    }
    return NULL;
}

static inline const tt_summary_region *region_at(const char *path)
{
    const tt_summary_region *region = find_region(path);
    if (!region) {
        fail_msg("there is no region %s", path);
    }
    return region;
}

#define assert_region(path, expected_calls, wall, self)                                                      \
    do {                                                                                                     \
        assert_int_equal(region_at(path)->calls, expected_calls);                                            \
        assert_int_equal(region_at(path)->stats[TT_WALL]->max, wall);                                        \
        assert_int_equal(region_at(path)->stats[TT_SELF]->max, self);                                        \
    } while (0)

static inline int count_findings(const char *kind, const char *words)
{
    int count = 0;
    TT_EACH (const tt_finding, finding, summary->findings) {
        count += strcmp(finding->kind, kind) == 0 && strstr(finding->text, words);
    }
    return count;
}

/* One call of a region. */
static inline void spend(const char *name, int64_t nanoseconds)
{
    ticktree_start(name);
    pass_ns(nanoseconds);
    ticktree_stop(name);
}

#endif
