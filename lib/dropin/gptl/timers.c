/* Starting and stopping. With the default options a call is one test and the core's fast path. */
#include "dropin/gptl/gptl8.h"
#include "dropin/gptl/state.h"

enum {
    STOP_DETOURS = TT_GPTL_UNINITIALISED | TT_GPTL_DISABLED | TT_GPTL_WATCHES_MEMORY,
    START_DETOURS = STOP_DETOURS | TT_GPTL_LIMITS_DEPTH | TT_GPTL_READS_PROBES
};

static TT_NOINLINE int start_by_detour(const char *name, size_t length)
{
    if (tt_gptl_is(TT_GPTL_DISABLED)) {
        return 0;
    }
    if (!tt_gptl_require_initialised("GPTLstart")) {
        return -1;
    }
    if (tt_gptl_is(TT_GPTL_WATCHES_MEMORY) && !tt_gptl_is_too_deep()) {
        tt_gptl_report_growth("Begin", name, length);
    }
    return tt_gptl_start_within_limit(name, length);
}

static TT_NOINLINE int stop_by_detour(const char *name, size_t length)
{
    if (tt_gptl_is(TT_GPTL_DISABLED)) {
        return 0;
    }
    if (!tt_gptl_require_initialised("GPTLstop")) {
        return -1;
    }
    int status = tt_stop(name, length);
    tt_gptl_report_growth("End", name, length);
    return tt_gptl_result(status, "GPTLstop", name, length);
}

int GPTLstart(const char *name)
{
    if (TT_UNLIKELY(tt_gptl_is(START_DETOURS))) {
        return start_by_detour(name, tt_c_name_length(name));
    }
    return tt_gptl_result(tt_start_gptl(name), "GPTLstart", name, SIZE_MAX);
}

int GPTLstop(const char *name)
{
    if (TT_UNLIKELY(tt_gptl_is(STOP_DETOURS))) {
        return stop_by_detour(name, tt_c_name_length(name));
    }
    return tt_gptl_result(ticktree_stop(name), "GPTLstop", name, SIZE_MAX);
}

TT_INLINE int start_counted(const char *name, size_t length)
{
    if (TT_UNLIKELY(tt_gptl_is(START_DETOURS))) {
        return start_by_detour(name, length);
    }
    return tt_gptl_result(tt_start_gptl_n(name, length), "GPTLstart", name, length);
}

TT_INLINE int stop_counted(const char *name, size_t length)
{
    if (TT_UNLIKELY(tt_gptl_is(STOP_DETOURS))) {
        return stop_by_detour(name, length);
    }
    return tt_gptl_result(ticktree_stop_n(name, length), "GPTLstop", name, length);
}

int tt_gptl_start_padded(const char *name, size_t length)
{
    return start_counted(name, tt_fortran_name_length(name, length));
}

int tt_gptl_stop_padded(const char *name, size_t length)
{
    return stop_counted(name, tt_fortran_name_length(name, length));
}

/* GPTL refuses a handle that belongs to another name, so the name must be read at every call anyway.
 * A handle is therefore only a positive checksum of it. */
TT_INLINE int handle_of(const char *name, size_t length)
{
    return tt_checksum_of(tt_hash_bytes(name, length));
}

int GPTLinit_handle(const char *name, int *handle)
{
    if (tt_gptl_is(TT_GPTL_DISABLED)) {
        return 0;
    }
    if (!tt_gptl_require_arguments(__func__, name && handle)) {
        return -1;
    }
    __atomic_store_n(handle, handle_of(name, strlen(name)), __ATOMIC_RELAXED);
    return 0;
}

/* Threads may share the variable, and fill it in at once. */
TT_INLINE bool is_handle_of(const int *handle, const char *name, size_t length)
{
    return TT_LIKELY(name && handle) &&
           TT_LIKELY(__atomic_load_n(handle, __ATOMIC_RELAXED) == handle_of(name, length));
}

static TT_NOINLINE int refuse_handle(const char *caller, const char *name, size_t length)
{
    if (tt_gptl_is(TT_GPTL_DISABLED)) {
        return 0;
    }
    return tt_gptl_fail_on_timer(caller, name, length, "the handle was not made for this name");
}

static TT_NOINLINE int start_with_new_handle(const char *name, size_t length, int *handle)
{
    int unset = 0;
    if (name && handle && !tt_gptl_is(TT_GPTL_DISABLED | TT_GPTL_UNINITIALISED)) {
        __atomic_compare_exchange_n(handle, &unset, handle_of(name, length), false, __ATOMIC_RELAXED,
                                    __ATOMIC_RELAXED);
    }
    if (tt_gptl_is(TT_GPTL_UNINITIALISED) || is_handle_of(handle, name, length)) {
        return start_by_detour(name, length);
    }
    return refuse_handle("GPTLstart_handle", name, length);
}

TT_INLINE int start_with_handle(const char *name, size_t length, int *handle)
{
    return is_handle_of(handle, name, length) ? start_counted(name, length)
                                              : start_with_new_handle(name, length, handle);
}

TT_INLINE int stop_with_handle(const char *name, size_t length, const int *handle)
{
    return is_handle_of(handle, name, length) ? stop_counted(name, length)
                                              : refuse_handle("GPTLstop_handle", name, length);
}

static TT_NOINLINE int finish_start_with_handle(const char *name, int *handle, int status)
{
    return status == TT_NOT_GUESSED ? start_with_handle(name, tt_c_name_length(name), handle)
                                    : tt_gptl_result(status, "GPTLstart", name, SIZE_MAX);
}

static TT_NOINLINE int finish_stop_with_handle(const char *name, const int *handle, int status)
{
    return status == TT_NOT_GUESSED ? stop_with_handle(name, tt_c_name_length(name), handle)
                                    : tt_gptl_result(status, "GPTLstop", name, SIZE_MAX);
}

int GPTLstart_handle(const char *name, int *handle)
{
    int status = TT_LIKELY(handle && !tt_gptl_is(START_DETOURS))
                     ? tt_start_gptl_if_checksum(name, __atomic_load_n(handle, __ATOMIC_RELAXED))
                     : TT_NOT_GUESSED;
    return TT_LIKELY(status == TICKTREE_OK) ? 0 : finish_start_with_handle(name, handle, status);
}

int GPTLstop_handle(const char *name, int *handle)
{
    int status = TT_LIKELY(handle && !tt_gptl_is(STOP_DETOURS))
                     ? tt_stop_if_checksum(name, __atomic_load_n(handle, __ATOMIC_RELAXED))
                     : TT_NOT_GUESSED;
    return TT_LIKELY(status == TICKTREE_OK) ? 0 : finish_stop_with_handle(name, handle, status);
}

int tt_gptl_start_handle_padded(const char *name, size_t length, int *handle)
{
    return start_with_handle(name, tt_fortran_name_length(name, length), handle);
}

int tt_gptl_stop_handle_padded(const char *name, size_t length, int *handle)
{
    return stop_with_handle(name, tt_fortran_name_length(name, length), handle);
}

int GPTLstartstop_val(const char *name, double value)
{
    if (tt_gptl_is(TT_GPTL_DISABLED)) {
        return 0;
    }
    if (!tt_gptl_require_initialised(__func__) || !tt_gptl_require_wall(__func__)) {
        return -1;
    }
    if (!__builtin_isgreaterequal(value, 0)) {
        return tt_gptl_fail_on_timer(__func__, name, SIZE_MAX, "the time is negative or not a number");
    }
    return tt_gptl_is_too_deep()
               ? 0
               : tt_gptl_result(tt_add(name, value, 1, TT_FRONT_END_GPTL), __func__, name, SIZE_MAX);
}
