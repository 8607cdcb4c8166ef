/* The interface that GPTL had in 2001, served by ticktree. Link with ticktree-gpt.
 *
 * Each call returns 0, or -1 with a message on standard error (for the first ten). Unless its comment says
 * otherwise it is thread-safe, and fails before t_initialize. None is collective.
 *
 * Define DISABLE_TIMERS before including this header to compile t_start, t_stop and t_pr out.
 */
#ifndef GPT_H
#define GPT_H

#include <stdbool.h>

/* Takes `false` and `true`, which are now the language's own. */
typedef int Boolean;

typedef enum {
    usrsys = 1,              /* each thread's user and system time (on) */
    wall = 2,                /* wall time (on) */
    pcl_start = 3,           /* a marker, with no effect */
    pcl_l1dcache_miss = 4,   /* PAPI_L1_DCM (off, as are all counters) */
    pcl_l2cache_miss = 5,    /* PAPI_L2_TCM */
    pcl_cycles = 6,          /* PAPI_TOT_CYC */
    pcl_elapsed_cycles = 7,  /* PAPI_REF_CYC */
    pcl_fp_instr = 8,        /* PAPI_FP_INS */
    pcl_loadstore_instr = 9, /* PAPI_LST_INS */
    pcl_instr = 10,          /* PAPI_TOT_INS */
    pcl_stall = 11,          /* PAPI_RES_STL */
    pcl_end = 12             /* a marker, with no effect */
} OptionName;

#ifdef __cplusplus
extern "C" {
#endif
#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

/* Only before t_initialize; not thread-safe. A counter that this machine cannot count is refused. */
int t_setoption(OptionName option, Boolean value);

/* Once; not thread-safe. */
int t_initialize(void);

/* Starting a running timer fails, as does stopping one that is not running. Timers may overlap. */
int t_start(const char *name);
int t_stop(const char *name);

/* At any time. Seconds: wall time from an arbitrary origin, and the process's user and system time. */
int t_stamp(double *wall_seconds, double *usr, double *sys);

/* Zeroes all timers on all threads, and stops those that run. Not thread-safe. Does nothing on an OpenMP
 * worker. */
int t_reset(void);

/* Writes timing.<procid>. If it cannot, the report goes to standard error and the call fails. Does nothing
 * on an OpenMP worker. */
int t_pr(int procid);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif

#ifdef DISABLE_TIMERS
static inline int t_disabled_(void)
{
    return 0;
}
#define t_start(name) ((void)(name), t_disabled_())
#define t_stop(name) ((void)(name), t_disabled_())
#define t_pr(procid) ((void)(procid), t_disabled_())
#endif

#endif
