/* The entry points that Kokkos looks up in a tool. */
#ifndef TT_DROPIN_KOKKOS_TOOL_H
#define TT_DROPIN_KOKKOS_TOOL_H

#include "base/compiler.h"

typedef struct tt_kokkos_space {
    char name[64];
} tt_kokkos_space;

/* Kokkos's has more members after this. */
typedef struct tt_kokkos_settings {
    bool needs_fences;
} tt_kokkos_settings;

TT_SHARED void kokkosp_init_library(int order, uint64_t version, uint32_t device_count, void *devices);
TT_SHARED void kokkosp_finalize_library(void);
TT_SHARED void kokkosp_request_tool_settings(uint32_t count, tt_kokkos_settings *settings);

TT_SHARED void kokkosp_push_profile_region(const char *label);
TT_SHARED void kokkosp_pop_profile_region(void);

TT_SHARED void kokkosp_begin_parallel_for(const char *label, uint32_t device, uint64_t *id);
TT_SHARED void kokkosp_begin_parallel_reduce(const char *label, uint32_t device, uint64_t *id);
TT_SHARED void kokkosp_begin_parallel_scan(const char *label, uint32_t device, uint64_t *id);
TT_SHARED void kokkosp_begin_fence(const char *label, uint32_t device, uint64_t *id);
TT_SHARED void kokkosp_end_parallel_for(uint64_t id);
TT_SHARED void kokkosp_end_parallel_reduce(uint64_t id);
TT_SHARED void kokkosp_end_parallel_scan(uint64_t id);
TT_SHARED void kokkosp_end_fence(uint64_t id);

TT_SHARED void kokkosp_begin_deep_copy(tt_kokkos_space target_space, const char *target, const void *to,
                                       tt_kokkos_space source_space, const char *source, const void *from,
                                       uint64_t bytes);
TT_SHARED void kokkosp_end_deep_copy(void);

#endif
