/* Errors and warnings: counted, and the first few shown. */
#include "dropin/gptl/state.h"

#include <stdlib.h>

static _Atomic int64_t errors;
static _Atomic int64_t warnings;
static _Atomic bool warned_of_overlap;

/* Counts a message, and says whether to show it. */
static bool admit(_Atomic int64_t *count)
{
    return atomic_fetch_add(count, 1) < TT_MESSAGES_SHOWN && !tt_gptl_is_silenced();
}

int tt_gptl_fail(const char *format, ...)
{
    if (admit(&errors)) {
        va_list arguments;
        va_start(arguments, format);
        tt_print_complaint("GPTL error:", format, arguments);
        va_end(arguments);
    }
    if (tt_gptl_option(GPTLabort_on_error)) {
        exit(-1);
    }
    return -1;
}

int tt_gptl_fail_on_timer(const char *caller, const char *name, size_t length, const char *problem)
{
    return tt_gptl_fail(TT_TIMER_FAILED, caller, tt_quoted_length(length), name ? name : "", problem);
}

static TT_PRINTF(1, 2) void warn(const char *format, ...)
{
    if (admit(&warnings)) {
        va_list arguments;
        va_start(arguments, format);
        tt_print_complaint("GPTL warning:", format, arguments);
        va_end(arguments);
    }
}

static bool require(bool is_met, const char *caller, const char *otherwise)
{
    if (!is_met) {
        tt_gptl_fail("%s: %s", caller, otherwise);
    }
    return is_met;
}

bool tt_gptl_require_initialised(const char *caller)
{
    return require(!tt_gptl_is(TT_GPTL_UNINITIALISED), caller, "call GPTLinitialize first");
}

bool tt_gptl_require_thread_0(const char *caller)
{
    return require(!tt_openmp_is_worker(), caller, "only thread 0 may call this");
}

bool tt_gptl_require_wall(const char *caller)
{
    return require(tt_gptl_option(GPTLwall), caller, "the option GPTLwall is off");
}

bool tt_gptl_require_arguments(const char *caller, bool none_is_null)
{
    return require(none_is_null, caller, "an argument is a null pointer");
}

int tt_gptl_check_delivery(const char *caller, const char *path, int error)
{
    return error == 0 ? 0 : tt_gptl_fail("%s: " TT_UNDELIVERED, caller, path, strerror(error));
}

bool tt_gptl_notice_overlap(const tt_profile *profile)
{
    TT_EACH (const tt_note, note, profile->notes) {
        if ((note->kind == TT_NOTE_OVERLAP || note->kind == TT_NOTE_NEVER_STOPPED) && *note->detail) {
            if (!atomic_exchange(&warned_of_overlap, true)) {
                warn("imperfect nesting: \"%.200s\" was stopped while \"%.200s\" was running inside it",
                     note->detail, note->subject);
            }
            return true;
        }
    }
    return false;
}

static void capture_and_notice(tt_arena *arena, void *unused)
{
    (void)unused;
    tt_gptl_notice_overlap(tt_capture_for(arena, TT_FRONT_END_GPTL));
}

void tt_gptl_look_for_overlap(void)
{
    if (tt_gptl_is(TT_GPTL_UNINITIALISED) || atomic_load(&warned_of_overlap) || !tt_ensure_started()) {
        return;
    }
    tt_run_in_scratch(capture_and_notice, NULL);
}

void tt_gptl_reset_errors(void)
{
    atomic_store(&errors, 0);
    atomic_store(&warned_of_overlap, false);
}

int tt_gptl_error_count(void)
{
    return (int)tt_min(atomic_load(&errors), INT_MAX);
}

int tt_gptl_warning_count(void)
{
    tt_gptl_look_for_overlap();
    return (int)tt_min(atomic_load(&warnings), INT_MAX);
}
