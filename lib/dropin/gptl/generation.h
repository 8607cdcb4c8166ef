/* The files in common.cmake serve two generations of GPTL: version 8, and the fork under perf_mod. Each
 * compiles them against its own gptl.h, and defines what is declared here. */
#ifndef TT_DROPIN_GPTL_GENERATION_H
#define TT_DROPIN_GPTL_GENERATION_H

#include "dropin/dropin.h"

enum {
    TT_GPTL_OPTION_COUNT = 54
};

typedef struct tt_gptl_option_info {
    const char *name; /* null for a number that is no option */
    int initial;
    int least;
    int most;
    bool outlasts_finalize;
} tt_gptl_option_info;

#define TT_GPTL_ANY_VALUE INT_MIN, INT_MAX

typedef struct tt_gptl_ratio {
    int code;
    const char *name;
    const char *heading;
    const char *dividend;
    const char *substitute; /* for a dividend that cannot be counted; or null */
    const char *divisor;
} tt_gptl_ratio;

/* Beside the common ones. The last ratio has no name. */
extern const tt_gptl_option_info tt_gptl_own_options[TT_GPTL_OPTION_COUNT];
extern const tt_gptl_ratio tt_gptl_own_ratios[];

/* Whether the summary passes over a thread on which a timer has no finished call. */
extern const bool tt_gptl_sums_finished_timers_only;

/* Those that its own options ask for. */
unsigned tt_gptl_generation_detours(void);

/* The end of GPTLfinalize. */
void tt_gptl_end_generation(void);

/* Whether this rank keeps its messages to itself. */
bool tt_gptl_is_silenced(void);

/* tt_query for a name as the caller spells it. */
tt_totals tt_gptl_query(int thread, const char *name);

/* As tt_deliver_report. */
int tt_gptl_deliver(const char *path, void (*write)(tt_out *, const void *), const void *context);

/* For Fortran, whose names have a length and may be padded. */
int tt_gptl_start_padded(const char *name, size_t length);
int tt_gptl_stop_padded(const char *name, size_t length);

#endif
