/* GPTL's options, its life cycle and its error counts. */
#ifndef TT_DROPIN_GPTL_STATE_H
#define TT_DROPIN_GPTL_STATE_H

#include "dropin/gptl/ranks.h"
#include "dropin/gptl_shared/services.h"

#include <gptl.h>

/* Reasons for a start or stop to do more than call the core. */
enum {
    TT_GPTL_UNINITIALISED = 1,
    TT_GPTL_DISABLED = 2,
    TT_GPTL_WATCHES_MEMORY = 4,
    TT_GPTL_LIMITS_DEPTH = 8,
    TT_GPTL_PROBES_SHIFT = 4, /* the set that it reads lies above */
    TT_GPTL_READS_PROBES = TT_ALL_PROBES << TT_GPTL_PROBES_SHIFT
};

extern TT_HIDDEN _Atomic unsigned tt_gptl_detours;

TT_INLINE bool tt_gptl_is(unsigned reasons)
{
    return TT_PEEK(tt_gptl_detours) & reasons;
}

/* The value of an option that is no event. */
int tt_gptl_option(int option);

/* The print method, as the namelist spells it. */
const char *tt_gptl_method_word(void);

/* Restores those defaults that GPTLfinalize does. */
void tt_gptl_reset_options(void);

/* For the namelist: sets "print_method", "utr" or an entry of "eventlist" from a word in any case. */
int tt_gptl_set_by_word(const char *key, const char *word);

/* Says why the namelist cannot be read. The file is often optional, so this counts no error. */
void tt_gptl_say_unreadable(const char *path, const char *cause);

/* The thread limit, or as many threads as have recorded if that is more. */
int tt_gptl_thread_count(void);

/* Thread 0's timers that are older than GPTLinitialize: wrapped MPI calls, or an instrumented main. */
int64_t tt_gptl_timers_before_initialize(void);

/* Whether GPTLonlyprint_rank0 keeps this rank quiet. */
bool tt_gptl_is_silenced(void);

/* Counts and shows an error, and returns -1. */
int tt_gptl_fail(const char *format, ...) TT_PRINTF(1, 2);

/* Return false after failing in the name of `caller`. */
bool tt_gptl_require_initialised(const char *caller);
bool tt_gptl_require_thread_0(const char *caller);
bool tt_gptl_require_wall(const char *caller);
bool tt_gptl_require_arguments(const char *caller, bool none_is_null);

/* Whether timers overlapped. The first time since GPTLinitialize that they did, it also warns.
 * The core finds overlaps off its fast path and keeps them as notes, so they are noticed late. */
bool tt_gptl_notice_overlap(const tt_profile *profile);
void tt_gptl_look_for_overlap(void);

/* Clears the error count, and lets an overlap be warned of again. */
void tt_gptl_reset_errors(void);

/* Drops the list that GPTLget_regionname keeps. */
void tt_gptl_reset_listing(void);

/* For GPTLdopr_memusage. `moment` is "Begin" or "End". */
void tt_gptl_report_growth(const char *moment, const char *name, size_t length);

/* tt_deliver_report, where the path "stderr" means standard error. */
TT_INLINE int tt_gptl_deliver(const char *path, void (*write)(tt_out *, const void *), const void *context)
{
    return tt_deliver_report(strcmp(path, "stderr") == 0 ? NULL : path, write, context);
}

/* Turns the errno value of a delivery into 0, or a failure in the name of `caller`. */
int tt_gptl_check_delivery(const char *caller, const char *path, int error);

#endif
