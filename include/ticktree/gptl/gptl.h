/* The interface of GPTL 8, served by ticktree. Link with ticktree-gptl.
 *
 * Unless its comment says otherwise, a call
 *   - returns 0, or -1 after counting an error (the first ten are shown on standard error);
 *   - fails before GPTLinitialize and after GPTLfinalize;
 *   - is thread-safe and not collective.
 *
 * `t` is a thread's number; a negative one means the caller. Times are seconds. Queries cover finished calls,
 * and fail for a name that the thread has not started.
 */
#ifndef GPTL_H
#define GPTL_H

/* Nonzero is true. A PAPI event's code is an option too. */
typedef enum {
    GPTLsync_mpi = 0,         /* no effect */
    GPTLwall = 1,             /* wall time (on) */
    GPTLcpu = 2,              /* each thread's user and system time (off) */
    GPTLabort_on_error = 3,   /* exit(-1) at the first error (off) */
    GPTLoverhead = 4,         /* overhead columns (on) */
    GPTLdepthlimit = 5,       /* deeper timers are not recorded (99999) */
    GPTLverbose = 6,          /* say what is set, on standard output (off) */
    GPTLnarrowprint = 7,      /* refused, as GPTL refuses it */
    GPTLpercent = 9,          /* a column of percent of thread 0's first timer (off) */
    GPTLpersec = 10,          /* rate columns for PAPI presets (on); fails without PAPI */
    GPTLmultiplex = 11,       /* PAPI multiplexing (off); fails without PAPI */
    GPTLdopr_preamble = 12,   /* legends (on) */
    GPTLdopr_threadsort = 13, /* the by-timer section (on) */
    GPTLdopr_multparent = 14, /* the multiple-parent section (on) */
    GPTLdopr_collision = 15,  /* no effect */
    GPTLprint_method = 16,    /* a GPTLMethod (GPTLmost_frequent) */
    GPTLdopr_memusage = 27,   /* report memory growth at thread 0's starts and stops (off) */
    GPTLtablesize = 50,       /* no effect; at least 2 */
    GPTLmaxthreads = 51,      /* the least number of threads in a report, 1 to 65536; more may record */
    GPTLonlyprint_rank0 = 52, /* no messages on other ranks (off) */
    GPTLmem_growth = 53,      /* the growth that GPTLdopr_memusage reports, 0 to 100 percent (0) */

    /* Ratios of PAPI events (off). */
    GPTL_IPC = 17,     /* instructions per cycle */
    GPTL_LSTPI = 21,   /* loads and stores per instruction */
    GPTL_DCMRT = 22,   /* L1 data misses per access */
    GPTL_LSTPDCM = 23, /* loads and stores per L1 data miss */
    GPTL_L2MRT = 24,   /* L2 misses per access */
    GPTL_LSTPL2M = 25, /* loads and stores per L2 miss */
    GPTL_L3MRT = 26    /* L3 misses per read */
} GPTLoption;

typedef enum {
    GPTLgettimeofday = 1,
    GPTLnanotime = 2,
    GPTLread_real_time = 3,
    GPTLmpiwtime = 4,
    GPTLclockgettime = 5,
    GPTLplacebo = 7
} GPTLFuncoption;

/* Where a timer with several parents is printed. */
typedef enum {
    GPTLfirst_parent = 1,
    GPTLlast_parent = 2,
    GPTLmost_frequent = 3,
    GPTLfull_tree = 4
} GPTLMethod;

#ifdef __cplusplus
extern "C" {
#endif
#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

/* Only before GPTLinitialize; not thread-safe. An event that this machine cannot count is refused. */
int GPTLsetoption(int option, int val);

/* Only before GPTLinitialize. Has no effect, as TICKTREE_CLOCK chooses the clock. Fails for
 * GPTLread_real_time, and for GPTLmpiwtime without MPI. */
int GPTLsetutr(int option);

/* For thread 0; not thread-safe. After a GPTLfinalize it starts afresh, for ticktree's own files too. */
int GPTLinitialize(void);

/* For thread 0; not thread-safe. Writes nothing; ticktree's own files still follow at exit. */
int GPTLfinalize(void);

/* Starting a running timer counts a recursive call. Stopping one that is not running fails. */
int GPTLstart(const char *name);
int GPTLstop(const char *name);

/* A handle is tied to its name, and threads may share it. A start fills in a handle that is 0.
 * GPTLinit_handle works at any time, and makes no timer. */
int GPTLinit_handle(const char *name, int *handle);
int GPTLstart_handle(const char *name, int *handle);
int GPTLstop_handle(const char *name, int *handle);

/* Records one call of `value` seconds, 0 to 1e9. Fails with GPTLwall off. */
int GPTLstartstop_val(const char *name, double value);

/* Wall time from an arbitrary origin, and the process's user and system time. */
int GPTLstamp(double *wall, double *usr, double *sys);

/* At any time, for all threads. While disabled, starts and stops do nothing and return 0. */
int GPTLenable(void);
int GPTLdisable(void);

/* Zeroes all timers on all threads, and stops those that run. Not thread-safe. */
int GPTLreset(void);

/* The same for one name, which need not be known. For thread 0; not thread-safe. Where another thread is
 * running the timer, it goes on from now. */
int GPTLreset_timer(const char *name);

/* Writes timing.NNNNNN, or to standard error for an id outside 0..999999. */
int GPTLpr(int id);

/* The path "stderr" means standard error. If a file cannot be written, the report goes there and the call
 * fails. */
int GPTLpr_file(const char *path);

/* Stores up to `maxcounters` PAPI counts, in the order in which they were asked for. */
int GPTLquery(const char *name, int t, int *count, int *onflg, double *wallclock, double *usr, double *sys,
              long long *papicounters_out, int maxcounters);

/* The total, and the last finished call. They fail with GPTLwall off. */
int GPTLget_wallclock(const char *name, int t, double *value);
int GPTLget_wallclock_latest(const char *name, int t, double *value);

/* The number of finished calls, or INT_MAX if that is less. */
int GPTLget_count(const char *name, int t, int *count);

/* The largest total of any thread, and its excess over the mean of all threads. For thread 0. */
int GPTLget_threadwork(const char *name, double *maxwork, double *imbal);

/* A thread's names, from 0 in order of first start. At most `nc` bytes are stored, with a terminator only if
 * it fits. */
int GPTLget_nregions(int t, int *nregions);
int GPTLget_regionname(int t, int region, char *name, int nc);

/* The count of an event such as "PAPI_TOT_CYC", or a ratio such as "GPTL_IPC", that was set as an option. */
int GPTLget_eventvalue(const char *timername, const char *eventname, int t, double *value);

/* At any time. In MiB: the peak resident size; the current virtual and resident size. */
int GPTLget_memusage(float *rss);
int GPTLget_procsiz(float *procsiz, float *rss);

/* At any time. One line on standard output: the peak resident size; CPU time, faults and switches. */
int GPTLprint_memusage(const char *str);
int GPTLprint_rusage(const char *str);

/* At any time. These return the counts. */
int GPTLnum_errors(void);
int GPTLnum_warn(void);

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
