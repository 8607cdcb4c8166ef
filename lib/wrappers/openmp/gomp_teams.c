/* libgomp's calls that start a team and return at its join. */
#include "wrappers/openmp/constructs.h"
#include "wrappers/openmp/gomp.h"

#include <string.h>

typedef void (*body_function)(void *data);

/* On the primary thread's stack, in one cache line, since each worker fetches it. */
typedef struct {
    _Alignas(TT_CACHE_LINE) void *reductions; /* GOMP_parallel_reductions reads the data's first word */
    body_function body;
    void *data;
    tt_team team;
    bool *primarys_mark;
} launch;

TT_THREAD_LOCAL const void *tt_gomp_body;
static TT_THREAD_LOCAL bool mark; /* its address tells threads apart */
static _Atomic(tt_gomp_function) count_threads;

static void run_member(void *context)
{
    launch *start = context;
    if (start->primarys_mark == &mark) {
        tt_team_begin_as_primary(&start->team, ((int (*)(void))TT_PEEK(count_threads))());
        start->body(start->data);
        tt_barrier_begin();
    } else {
        tt_node *construct = tt_worker_begin(&start->team);
        start->body(start->data);
        tt_worker_end(construct);
    }
}

/* The first question starts a runtime that has OMPT, which then says so. */
static TT_NOINLINE void meet_runtime(const void *caller)
{
    ((int (*)(void))tt_gomp_find("omp_get_max_threads", "OMP_1.0", caller))();
    TT_SET(count_threads, tt_gomp_find("omp_get_num_threads", "OMP_1.0", caller));
}

/* Replaces the body and its data by ours, if the team is recorded. */
static void fork_team(launch *start, body_function *body, void **data)
{
    const void *code = NULL;
    memcpy((void *)&code, (void *)body, sizeof code);
    if (TT_UNLIKELY(!TT_GET(count_threads))) {
        meet_runtime(code);
    }
    TT_SET(start->team.construct, NULL);
    if (TT_PEEK(tt_ompt_is_active)) {
        tt_gomp_body = code;
        return;
    }
    start->body = *body;
    start->data = *data;
    start->primarys_mark = &mark;
    tt_fork_construct(&start->team, code, false, NULL);
    if (TT_PEEK(start->team.construct)) {
        *body = run_member;
        *data = start;
    }
}

#define UNPACK(...) __VA_ARGS__
#define TEAM(name, version, parameters, arguments)                                                           \
    GOMP_WRAPPER(void, name, version, (body_function body, void *data, unsigned threads, UNPACK parameters)) \
    {                                                                                                        \
        launch start;                                                                                        \
        __typeof__(tt_##name) *next = GOMP_NEXT(name);                                                       \
        fork_team(&start, &body, &data);                                                                     \
        next(body, data, threads, UNPACK arguments);                                                         \
        tt_team_join(&start.team);                                                                           \
    }
#define CHUNKED_LOOP(name, version)                                                                          \
    TEAM(name, version, (long first, long end, long step, long chunk, unsigned flags),                       \
         (first, end, step, chunk, flags))
#define RUNTIME_LOOP(name, version)                                                                          \
    TEAM(name, version, (long first, long end, long step, unsigned flags), (first, end, step, flags))

TEAM(GOMP_parallel, "GOMP_4.0", (unsigned flags), (flags))
TEAM(GOMP_parallel_sections, "GOMP_4.0", (unsigned count, unsigned flags), (count, flags))
CHUNKED_LOOP(GOMP_parallel_loop_static, "GOMP_4.0")
CHUNKED_LOOP(GOMP_parallel_loop_dynamic, "GOMP_4.0")
CHUNKED_LOOP(GOMP_parallel_loop_guided, "GOMP_4.0")
CHUNKED_LOOP(GOMP_parallel_loop_nonmonotonic_dynamic, "GOMP_4.5")
CHUNKED_LOOP(GOMP_parallel_loop_nonmonotonic_guided, "GOMP_4.5")
RUNTIME_LOOP(GOMP_parallel_loop_runtime, "GOMP_4.0")
RUNTIME_LOOP(GOMP_parallel_loop_nonmonotonic_runtime, "GOMP_5.0")
RUNTIME_LOOP(GOMP_parallel_loop_maybe_nonmonotonic_runtime, "GOMP_5.0")

GOMP_WRAPPER(unsigned, GOMP_parallel_reductions, "GOMP_5.0",
             (body_function body, void *data, unsigned threads, unsigned flags))
{
    launch start = {.reductions = *(void **)data};
    __typeof__(tt_GOMP_parallel_reductions) *next = GOMP_NEXT(GOMP_parallel_reductions);
    fork_team(&start, &body, &data);
    unsigned size = next(body, data, threads, flags);
    tt_team_join(&start.team);
    return size;
}
