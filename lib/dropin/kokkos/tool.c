#include "dropin/kokkos/tool.h"

#include "calls/calls.h"
#include "calls/hooked.h"
#include "dropin/kokkos/names.h"
#include "runtime/runtime.h"

/* Tokens, for the ends that come with no id. */
static char in_region;
static char in_copy;

void kokkosp_init_library(int order, uint64_t version, uint32_t device_count, void *devices)
{
    (void)order, (void)version, (void)device_count, (void)devices;
    tt_ensure_started();
}

/* The program may go on, so results wait for MPI_Finalize or the exit. */
void kokkosp_finalize_library(void)
{
}

/* A fence round every kernel would stop a GPU's work from overlapping the host's. */
void kokkosp_request_tool_settings(uint32_t count, tt_kokkos_settings *settings)
{
    (void)count;
    settings->needs_fences = false;
}

void kokkosp_push_profile_region(const char *label)
{
    tt_hooked_enter(tt_kokkos_region(label), &in_region);
}

void kokkosp_pop_profile_region(void)
{
    if (!tt_hooked_leave_innermost(&in_region)) {
        tt_hooked_leave(tt_kokkos_region("Kokkos::Profiling::popRegion"), &in_region);
    }
}

void kokkosp_begin_deep_copy(tt_kokkos_space target_space, const char *target, const void *to,
                             tt_kokkos_space source_space, const char *source, const void *from,
                             uint64_t bytes)
{
    (void)target_space, (void)to, (void)source_space, (void)from, (void)bytes;
    tt_hooked_enter(tt_kokkos_copy(source, target), &in_copy);
}

void kokkosp_end_deep_copy(void)
{
    tt_hooked_leave(NULL, &in_copy);
}

/* The id is the address of the region's name, or 0. A kernel often has the label of the region round it, and
 * is no recursive call of that. */
static uint64_t begin(const tt_function *function)
{
    if (!function || !TT_PEEK(function->is_timed)) {
        return 0;
    }
    tt_start(function->name, strlen(function->name), (tt_rules){.restart = TT_RESTART_NESTS});
    return (uintptr_t)function->name;
}

static void end(uint64_t id)
{
    if (id) {
        ticktree_stop((const char *)(uintptr_t)id); // NOLINT(performance-no-int-to-ptr)
    }
}

#define TIME_EVENT(event, function_for)                                                                      \
    void kokkosp_begin_##event(const char *label, uint32_t device, uint64_t *id)                             \
    {                                                                                                        \
        (void)device;                                                                                        \
        *id = begin(function_for(label));                                                                    \
    }                                                                                                        \
    void kokkosp_end_##event(uint64_t id)                                                                    \
    {                                                                                                        \
        end(id);                                                                                             \
    }

TIME_EVENT(parallel_for, tt_kokkos_kernel)
TIME_EVENT(parallel_reduce, tt_kokkos_kernel)
TIME_EVENT(parallel_scan, tt_kokkos_kernel)
TIME_EVENT(fence, tt_kokkos_fence)
