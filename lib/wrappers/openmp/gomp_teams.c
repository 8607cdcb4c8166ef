/* libgomp's calls that start a team and return at its join. */
#include "base/hash.h"
#include "wrappers/openmp/constructs.h"
#include "wrappers/openmp/gomp.h"

#include <string.h>

typedef void (*body_function)(void *data);

enum {
    LAUNCH_BITS = 7
};

/* What each worker fetches is in one cache line. */
typedef struct {
    _Alignas(TT_CACHE_LINE) void *reductions; /* GOMP_parallel_reductions reads the data's first word */
    _Atomic(body_function) body;
    _Atomic(void *) data;
    _Atomic(bool *) primarys_mark;
    tt_team team;
    _Alignas(TT_CACHE_LINE) int size;
    bool is_taken;
} launch;

TT_THREAD_LOCAL const void *tt_gomp_body;
static TT_THREAD_LOCAL bool mark; /* its address tells threads apart */
static _Atomic(tt_gomp_function) count_threads;

/* For the first thread that forks. A construct mostly finds its own as it left it, in the workers' caches. */
static launch lasting_launches[1 << LAUNCH_BITS];
static _Atomic(bool *) their_owner;

static void run_member(void *context)
{
    launch *start = context;
    body_function body = TT_GET(start->body);
    if (TT_GET(start->primarys_mark) == &mark) {
        start->size = ((int (*)(void))TT_PEEK(count_threads))();
        tt_team_begin_as_primary(&start->team, start->size);
        body(TT_GET(start->data));
        tt_barrier_begin();
    } else {
        tt_node *construct = tt_worker_begin(&start->team);
        body(TT_GET(start->data));
        tt_worker_end(construct);
    }
}

/* The first question starts a runtime that has OMPT, which then says so. */
static TT_NOINLINE void meet_runtime(const void *caller)
{
    ((int (*)(void))tt_gomp_find("omp_get_max_threads", "OMP_1.0", caller))();
    bool *nobody = NULL;
    atomic_compare_exchange_strong(&their_owner, &nobody, &mark);
    TT_SET(count_threads, tt_gomp_find("omp_get_num_threads", "OMP_1.0", caller));
}

static launch *take_launch(const void *code, launch *spare)
{
    launch *start = &lasting_launches[(uintptr_t)code * TT_GOLDEN_RATIO >> (64 - LAUNCH_BITS)];
    if (TT_PEEK(their_owner) != &mark || start->is_taken) {
        start = memset(spare, 0, sizeof *spare);
    }
    start->is_taken = true;
    start->size = 0;
    return start;
}

/* Replaces the body and its data by ours, if the team is recorded; else it returns null. */
static launch *fork_team(body_function *body, void **data, const void *caller, launch *spare)
{
    const void *code = NULL;
    memcpy((void *)&code, (void *)body, sizeof code);
    if (TT_UNLIKELY(!TT_GET(count_threads))) {
        meet_runtime(code);
    }
    if (TT_PEEK(tt_ompt_is_active)) {
        tt_gomp_body = code;
        return NULL;
    }
    launch *start = take_launch(code, spare);
    tt_fork_construct(&start->team, &(tt_fork_site){code, caller, NULL});
    if (!TT_PEEK(start->team.construct)) {
        start->is_taken = false;
        return NULL;
    }
    TT_SET_IF_OTHER(start->body, *body);
    TT_SET_IF_OTHER(start->data, *data);
    TT_SET_IF_OTHER(start->primarys_mark, &mark);
    *body = run_member;
    *data = start;
    return start;
}

TT_INLINE void join_team(launch *start)
{
    if (start) {
        tt_team_join(&start->team, start->size);
        start->is_taken = false;
    }
}

#define UNPACK(...) __VA_ARGS__
#define TEAM(name, version, parameters, arguments)                                                           \
    GOMP_WRAPPER(void, name, version, (body_function body, void *data, unsigned threads, UNPACK parameters)) \
    {                                                                                                        \
        launch spare;                                                                                        \
        __typeof__(tt_##name) *next = GOMP_NEXT(name);                                                       \
        launch *start = fork_team(&body, &data, __builtin_return_address(0), &spare);                        \
        next(body, data, threads, UNPACK arguments);                                                         \
        join_team(start);                                                                                    \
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
    launch spare;
    void *reductions = *(void **)data;
    __typeof__(tt_GOMP_parallel_reductions) *next = GOMP_NEXT(GOMP_parallel_reductions);
    launch *start = fork_team(&body, &data, __builtin_return_address(0), &spare);
    if (start) {
        start->reductions = reductions;
    }
    unsigned size = next(body, data, threads, flags);
    join_team(start);
    return size;
}
