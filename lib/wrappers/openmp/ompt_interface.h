/* The part of OpenMP 5's tool interface that is used here. The standard fixes these values, and GCC ships no
 * omp-tools.h. */
#ifndef TT_WRAPPERS_OPENMP_OMPT_INTERFACE_H
#define TT_WRAPPERS_OPENMP_OMPT_INTERFACE_H

#include "base/compiler.h"

typedef union ompt_data_t {
    uint64_t value;
    void *ptr;
} ompt_data_t;

typedef void (*ompt_callback_t)(void);
typedef int (*ompt_set_callback_t)(int event, ompt_callback_t callback);
typedef ompt_callback_t (*ompt_function_lookup_t)(const char *name);

typedef struct ompt_start_tool_result_t {
    int (*initialize)(ompt_function_lookup_t lookup, int initial_device, ompt_data_t *tool);
    void (*finalize)(ompt_data_t *tool);
    ompt_data_t tool_data;
} ompt_start_tool_result_t;

TT_SHARED ompt_start_tool_result_t *ompt_start_tool(unsigned version, const char *runtime);

enum {
    ompt_callback_thread_end = 2,
    ompt_callback_parallel_begin = 3,
    ompt_callback_parallel_end = 4,
    ompt_callback_task_create = 5,
    ompt_callback_task_schedule = 6,
    ompt_callback_implicit_task = 7,
    ompt_callback_sync_region_wait = 16,
    ompt_callback_mutex_acquire = 26,
    ompt_callback_mutex_acquired = 27,

    ompt_set_always = 5,
    ompt_scope_begin = 1,
    ompt_task_initial = 1,
    ompt_task_taskwait = 0x10,
    ompt_parallel_league = 0x40000000,

    ompt_sync_region_barrier = 1,
    ompt_sync_region_barrier_implicit = 2,
    ompt_sync_region_barrier_implicit_parallel = 9,

    ompt_task_yield = 2,
    ompt_task_early_fulfill = 5,
    ompt_task_late_fulfill = 6,
    ompt_task_switch = 7,
    ompt_taskwait_complete = 8
};

#endif
