/* Threads' needs on a made machine: 2 NUMA nodes of 64 cores, with 2 adjacent hardware threads each. */
#include "support/unit.h"

#include "probes/crowding.h"

enum {
    CPUS = 256,
    SECOND = 1000000000
};

typedef struct {
    int threads;
    int first_cpu;
    int last_cpu;
    int64_t cpu_time;
} group;

typedef struct {
    group groups[2];
    int64_t busy_threads;
    int64_t cores;
    int64_t full_cores;
    int64_t numa_nodes;
    const char *note;
} scene;

static void check_scene(tt_arena *arena, void *context)
{
    const scene *expected = context;
    tt_machine *machine = TT_NEW(arena, tt_machine, 1);
    *machine = (tt_machine){.cpus = CPUS, .cores = CPUS / 2, .numa_nodes = 2, .packages = 2};
    for (int cpu = 0; cpu < CPU_SETSIZE; cpu++) {
        machine->processors[cpu] = cpu < CPUS ? (tt_processor){(int16_t)(cpu / 2), (int16_t)(cpu / 128), 0}
                                              : (tt_processor){TT_NONE, TT_NONE, TT_NONE};
    }
    tt_runners runners = {0};
    for (const group *alike = expected->groups; alike < expected->groups + 2; alike++) {
        for (int i = 0; i < alike->threads; i++) {
            tt_runner *runner = TT_PUSH(arena, &runners);
            runner->cpu_time = alike->cpu_time;
            for (int cpu = alike->first_cpu; cpu <= alike->last_cpu; cpu++) {
                CPU_SET(cpu, &runner->allowed);
            }
        }
    }
    tt_profile profile = {.elapsed = 4 * (int64_t)SECOND};
    tt_assess_crowding(arena, &profile, machine, runners);
    assert_int_equal(profile.placement.busy_threads, expected->busy_threads);
    assert_int_equal(profile.placement.cores.count, expected->cores);
    assert_int_equal(profile.placement.full_cores.count, expected->full_cores);
    assert_int_equal(profile.placement.numa_nodes, expected->numa_nodes);
    assert_string_equal(profile.notes.count > 0 ? profile.notes.items[0].subject : "", expected->note);
}

static void check(void **state)
{
    tt_arena arena = {0};
    assert_true(tt_arena_run(&arena, check_scene, *state));
    tt_arena_free(&arena);
}

#define SCENE(title, ...)                                                                                    \
    {                                                                                                        \
        .name = title, .test_func = check, .initial_state = &(scene)                                         \
        {                                                                                                    \
            __VA_ARGS__                                                                                      \
        }                                                                                                    \
    }

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE("a threaded rank bound to one core", {{8, 0, 1, SECOND}}, 8, 1, 1, 1,
              "8 busy threads share 2 hardware threads"),
        SCENE("every hardware thread in use", {{256, 0, 255, SECOND}}, 256, 128, 128, 2, ""),
        SCENE("idle helpers", {{1, 4, 4, SECOND}, {3, 4, 4, SECOND / 100}}, 1, 1, 0, 1, ""),
        SCENE("some threads pinned together", {{3, 130, 130, SECOND}, {2, 128, 255, SECOND}}, 5, 64, 0, 1,
              "3 busy threads share 1 hardware thread"),
        SCENE("a main thread that waits for its workers", {{1, 0, 1, SECOND / 8}, {2, 0, 1, SECOND}}, 2, 1, 1,
              1, ""),
        SCENE("a rank that sleeps", {{1, 0, 1, SECOND / 50}}, 0, 1, 0, 1, ""),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
