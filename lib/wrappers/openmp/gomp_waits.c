/* libgomp's calls in which a thread waits for others. */
#include "wrappers/openmp/gomp.h"

typedef unsigned long long ull;

TT_INLINE void begin_barrier(void)
{
    if (!TT_PEEK(tt_ompt_is_active)) {
        tt_barrier_begin();
    }
}

TT_INLINE int64_t begin_lock_wait(void)
{
    return TT_PEEK(tt_ompt_is_active) ? 0 : tt_lock_wait_begin();
}

#define BARRIER(name, version, parameters, arguments)                                                        \
    GOMP_WRAPPER(void, name, version, parameters)                                                            \
    {                                                                                                        \
        begin_barrier();                                                                                     \
        GOMP_NEXT(name) arguments;                                                                           \
        tt_barrier_end();                                                                                    \
    }

#define BARRIER_WITH_RESULT(result, name, version)                                                           \
    GOMP_WRAPPER(result, name, version, (void))                                                              \
    {                                                                                                        \
        begin_barrier();                                                                                     \
        result outcome = GOMP_NEXT(name)();                                                                  \
        tt_barrier_end();                                                                                    \
        return outcome;                                                                                      \
    }

#define LOCK(name, version, parameters, arguments)                                                           \
    GOMP_WRAPPER(void, name, version, parameters)                                                            \
    {                                                                                                        \
        int64_t began = begin_lock_wait();                                                                   \
        GOMP_NEXT(name) arguments;                                                                           \
        tt_lock_wait_end(began);                                                                             \
    }

/* In an ordered loop, a thread waits for its turn before it takes the next chunk. */
#define NEXT_IN_ORDER(name, version, index)                                                                  \
    GOMP_WRAPPER(bool, name, version, (index * first, index * end))                                          \
    {                                                                                                        \
        int64_t began = begin_lock_wait();                                                                   \
        bool has_more = GOMP_NEXT(name)(first, end);                                                         \
        tt_lock_wait_end(began);                                                                             \
        return has_more;                                                                                     \
    }

BARRIER(GOMP_barrier, "GOMP_1.0", (void), ())
BARRIER(GOMP_loop_end, "GOMP_1.0", (void), ())
BARRIER(GOMP_sections_end, "GOMP_1.0", (void), ())
BARRIER(GOMP_single_copy_end, "GOMP_1.0", (void *data), (data))
BARRIER(GOMP_taskwait, "GOMP_2.0", (void), ())
BARRIER(GOMP_taskwait_depend, "GOMP_5.0", (void **dependences), (dependences))
BARRIER(GOMP_taskgroup_end, "GOMP_4.0", (void), ())
BARRIER(GOMP_workshare_task_reduction_unregister, "GOMP_5.0", (bool is_cancelled), (is_cancelled))
BARRIER_WITH_RESULT(void *, GOMP_single_copy_start, "GOMP_1.0")
BARRIER_WITH_RESULT(bool, GOMP_barrier_cancel, "GOMP_4.0")
BARRIER_WITH_RESULT(bool, GOMP_loop_end_cancel, "GOMP_4.0")
BARRIER_WITH_RESULT(bool, GOMP_sections_end_cancel, "GOMP_4.0")

LOCK(GOMP_critical_start, "GOMP_1.0", (void), ())
LOCK(GOMP_critical_name_start, "GOMP_1.0", (void **lock), (lock))
LOCK(GOMP_atomic_start, "GOMP_1.0", (void), ())
LOCK(GOMP_ordered_start, "GOMP_1.0", (void), ())
LOCK(omp_set_lock, "OMP_3.0", (void *lock), (lock))
LOCK(omp_set_lock_, "OMP_3.0", (void *lock), (lock))
LOCK(omp_set_nest_lock, "OMP_3.0", (void *lock), (lock))
LOCK(omp_set_nest_lock_, "OMP_3.0", (void *lock), (lock))
NEXT_IN_ORDER(GOMP_loop_ordered_static_next, "GOMP_1.0", long)
NEXT_IN_ORDER(GOMP_loop_ordered_dynamic_next, "GOMP_1.0", long)
NEXT_IN_ORDER(GOMP_loop_ordered_guided_next, "GOMP_1.0", long)
NEXT_IN_ORDER(GOMP_loop_ordered_runtime_next, "GOMP_1.0", long)
NEXT_IN_ORDER(GOMP_loop_ull_ordered_static_next, "GOMP_2.0", ull)
NEXT_IN_ORDER(GOMP_loop_ull_ordered_dynamic_next, "GOMP_2.0", ull)
NEXT_IN_ORDER(GOMP_loop_ull_ordered_guided_next, "GOMP_2.0", ull)
NEXT_IN_ORDER(GOMP_loop_ull_ordered_runtime_next, "GOMP_2.0", ull)

/* These take an index for each loop of the nest, in a list whose length only the runtime knows. On Linux such
 * a list is passed as named integers are, so sixteen words are passed on: more than Fortran has dimensions.
 */
#define FOUR(f, name) f(name##0), f(name##1), f(name##2), f(name##3)
#define SIXTEEN(f) FOUR(f, a), FOUR(f, b), FOUR(f, c), FOUR(f, d)
#define DECLARED(name) long name
#define PASSED(name) name
LOCK(GOMP_doacross_wait, "GOMP_4.5", (SIXTEEN(DECLARED)), (SIXTEEN(PASSED)))
LOCK(GOMP_doacross_ull_wait, "GOMP_4.5", (SIXTEEN(DECLARED)), (SIXTEEN(PASSED)))
