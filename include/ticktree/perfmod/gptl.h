/* The interface of the fork of GPTL that lies under perf_mod in E3SM and CIME, served by ticktree. Link with
 * ticktree-perfmod. GPTL 8 has the same names with other values, so a program can use only one of the two.
 *
 * Unless its comment says otherwise, a call
 *   - returns 0, or -1 after an error (the first ten are shown on standard error);
 *   - fails before GPTLinitialize or t_initf, and after GPTLfinalize or t_finalizef;
 *   - is thread-safe and not collective.
 *
 * A call whose name ends in f, or has f_handle, takes a string of `len` bytes and drops its trailing blanks.
 * `t` is a thread's number; a negative one means the caller. Times are seconds.
 */
#ifndef GPTL_H
#define GPTL_H

#ifdef HAVE_MPI
#include "../gptl/gptlmpi.h"
#endif

/* Nonzero is true. A PAPI event's code is an option too. */
typedef enum {
    GPTLsync_mpi = 0,         /* no effect */
    GPTLwall = 1,             /* wall time (on) */
    GPTLcpu = 2,              /* each thread's user and system time (off) */
    GPTLabort_on_error = 3,   /* exit(-1) at the first error (off) */
    GPTLoverhead = 4,         /* the overhead column (on) */
    GPTLdepthlimit = 5,       /* deeper timers are not recorded (99999) */
    GPTLverbose = 6,          /* say what is set, on standard output (off) */
    GPTLnarrowprint = 7,      /* no effect */
    GPTLpercent = 9,          /* a column of percent of thread 0's first timer (off) */
    GPTLpersec = 10,          /* rate columns for PAPI presets (on); fails without PAPI */
    GPTLmultiplex = 11,       /* PAPI multiplexing (off); fails without PAPI */
    GPTLdopr_preamble = 12,   /* legends (on) */
    GPTLdopr_threadsort = 13, /* the by-timer section (on) */
    GPTLdopr_multparent = 14, /* the multiple-parent section (on) */
    GPTLdopr_collision = 15,  /* no effect */
    GPTLprint_method = 16,    /* a Method (GPTLmost_frequent) */
    GPTLprofile_ovhd = 27,    /* no effect: the timers' cost is always measured */
    GPTLdopr_quotes = 28,     /* names in double quotes (off; t_initf turns it on) */
    GPTLprint_mode = 50,      /* a PRMode (GPTLprint_write) */
    GPTLtablesize = 51,       /* no effect; at least 2 */
    GPTLmaxthreads = 52,      /* the least number of threads in a report, 1 to 65536; more may record */

    /* Ratios of PAPI events (off). */
    GPTL_IPC = 17,     /* instructions per cycle */
    GPTL_CI = 18,      /* floating-point operations per load or store */
    GPTL_FPC = 19,     /* floating-point operations per cycle */
    GPTL_FPI = 20,     /* floating-point operations per instruction */
    GPTL_LSTPI = 21,   /* loads and stores per instruction */
    GPTL_DCMRT = 22,   /* L1 data misses per access */
    GPTL_LSTPDCM = 23, /* loads and stores per L1 data miss */
    GPTL_L2MRT = 24,   /* L2 misses per access */
    GPTL_LSTPL2M = 25, /* loads and stores per L2 miss */
    GPTL_L3MRT = 26    /* L3 misses per read */
} Option;

typedef enum {
    GPTLgettimeofday = 1,
    GPTLnanotime = 2,
    GPTLread_real_time = 3,
    GPTLmpiwtime = 4,
    GPTLclockgettime = 5,
    GPTLpapitime = 6
} Funcoption;

/* Where a timer with several parents is printed. */
typedef enum {
    GPTLfirst_parent = 1,
    GPTLlast_parent = 2,
    GPTLmost_frequent = 3,
    GPTLfull_tree = 4
} Method;

/* Whether a report replaces its file. */
typedef enum {
    GPTLprint_write = 1,
    GPTLprint_append = 2
} PRMode;

#ifdef __cplusplus
extern "C" {
#endif
#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

/* Only before GPTLinitialize; not thread-safe. GPTLsetutr has no effect: TICKTREE_CLOCK chooses the clock. */
int GPTLsetoption(int option, int val);
int GPTLsetutr(int option);

/* For thread 0; not thread-safe. Neither writes anything; ticktree's own files follow at exit. */
int GPTLinitialize(void);
int GPTLfinalize(void);

/* At any time, for all threads. They are not counted, as t_disablef and t_enablef are. */
int GPTLenable(void);
int GPTLdisable(void);

/* From here to GPTLstartstop_valsf, calls do nothing and return 0 while uninitialised or disabled. */

/* Puts up to 127 bytes in front of later names, in queries too. A prefix that is set outside parallel regions
 * holds for all threads. One that is set inside is the caller's, follows the other, and lasts until the
 * caller unsets it inside one. */
int GPTLprefix_set(const char *prefix);
int GPTLprefix_setf(const char *prefix, int len);
int GPTLprefix_unset(void);

/* Starting a running timer counts a recursive call. Stopping one that is not running fails. Handles are
 * neither read nor written. */
int GPTLstart(const char *name);
int GPTLstop(const char *name);
int GPTLstartf(const char *name, int len);
int GPTLstopf(const char *name, int len);
int GPTLstart_handle(const char *name, void **handle);
int GPTLstop_handle(const char *name, void **handle);
int GPTLstartf_handle(const char *name, int len, void **handle);
int GPTLstopf_handle(const char *name, int len, void **handle);

/* Adds `count` calls that took `seconds` in all, 0 to 1e9. Below 1, the latest call grows. */
int GPTLstartstop_vals(const char *name, double seconds, int count);
int GPTLstartstop_valsf(const char *name, int len, double seconds, int count);

/* Wall time from an arbitrary origin, and the process's user and system time. */
int GPTLstamp(double *wall, double *usr, double *sys);

/* Zeroes all timers on all threads, and stops those that run. Not thread-safe. */
int GPTLreset(void);

/* At any time; not thread-safe. The query returns the PRMode. */
int GPTLprint_mode_query(void);
int GPTLprint_mode_set(int mode);

/* GPTLpr writes timing.ID, for an id of 0 to 999999. If a file cannot be written, the report goes to standard
 * error and the call fails. */
int GPTLpr(int id);
int GPTLpr_file(const char *path);

/* With HAVE_MPI these take an MPI_Comm. They are collective, and need MPI running. Rank 0 writes
 * timing.summary or `path`; for those two, the communicator 0 is MPI_COMM_WORLD. The barrier is timed under
 * `name`. */
#ifndef HAVE_MPI
int GPTLpr_summary(int comm);
int GPTLpr_summary_file(int comm, const char *path);
int GPTLbarrier(int comm, const char *name);
#endif

/* These cover finished calls, and fail for a name that the thread has not started. PAPI counts are stored in
 * the order in which they were asked for. */
int GPTLquery(const char *name, int t, int *count, int *onflg, double *wallclock, double *usr, double *sys,
              long long *papicounters_out, int maxcounters);
int GPTLquerycounters(const char *name, int t, long long *papicounters_out);
int GPTLget_wallclock(const char *name, int t, double *value);
int GPTLget_eventvalue(const char *timername, const char *eventname, int t, double *value);

/* A thread's names, from 0 in order of first start. At most `nc` bytes are stored, with a terminator only if
 * it fits. */
int GPTLget_nregions(int t, int *nregions);
int GPTLget_regionname(int t, int region, char *name, int nc);

/* At any time. The process's sizes in KiB. A model that passes 8-byte integers is compiled with
 * -DGPTLget_memusage=GPTLget_memusage64, which serves its preprocessed Fortran too. */
#ifndef GPTLget_memusage
int GPTLget_memusage(int *size, int *rss, int *share, int *text, int *datastack);
#endif
int GPTLget_memusage64(long long *size, long long *rss, long long *share, long long *text,
                       long long *datastack);

/* At any time. The same in one line on standard output. */
int GPTLprint_memusage(const char *str);

/* At any time; they fail without PAPI. A name needs PAPI_MAX_STR_LEN (128) bytes. */
int GPTL_PAPIlibraryinit(void);
int GPTLevent_name_to_code(const char *str, int *code);
int GPTLevent_code_to_name(int code, char *str);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif

#endif
