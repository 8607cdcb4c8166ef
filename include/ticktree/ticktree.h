/* ticktree: times named regions of MPI+OpenMP programs.
 *
 * No call is needed before the first start or after the last stop: results are written at exit.
 *
 * Unless its comment says otherwise, a call
 *   - returns TICKTREE_OK or one of the error codes below, and never ends the program;
 *   - is thread-safe and not collective;
 *   - is not async-signal-safe.
 *
 * Define TICKTREE_OFF before including this header to compile every call out.
 */
#ifndef TICKTREE_TICKTREE_H
#define TICKTREE_TICKTREE_H

#include <stddef.h>
#include <stdint.h>

#define TICKTREE_VERSION_MAJOR 0
#define TICKTREE_VERSION_MINOR 2
#define TICKTREE_VERSION_PATCH 0

/* Limits. A start past one of them fails, and its stop is still matched. */
#define TICKTREE_MAX_NAME 16384    /* bytes in a name */
#define TICKTREE_MAX_DEPTH 16384   /* different regions open at once on a thread */
#define TICKTREE_MAX_PATHS 2000000 /* call paths on a thread */

enum ticktree_status {
    TICKTREE_OK = 0,
    TICKTREE_ERROR_ARGUMENT = 1,   /* a null or empty name, a bad handle, option or value */
    TICKTREE_ERROR_UNBALANCED = 2, /* a stop of a region that is not open on this thread */
    TICKTREE_ERROR_LIMIT = 3,      /* past one of the limits above */
    TICKTREE_ERROR_MEMORY = 4,     /* out of memory; what was recorded is kept */
    TICKTREE_ERROR_NOT_FOUND = 5,  /* a query for a region that was never started */
    TICKTREE_ERROR_STATE = 6,      /* not possible at this point of the run, or on this thread */
    TICKTREE_ERROR_OUTPUT = 7,     /* a file could not be written */
    TICKTREE_ERROR_MPI = 8         /* an MPI call failed, or a rank did not take part */
};

/* Stands for a name, on every thread, for the life of the process. 0 is never a valid handle. */
typedef int ticktree_handle;

#ifdef TICKTREE_OFF
#include "ticktree_off.h"
#else

#ifdef __GNUC__
#define TICKTREE_API __attribute__((visibility("default")))
#else
#define TICKTREE_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Opens a region under the calling thread's innermost open one. The name is copied.
 * Starting a region that is already open counts a recursive call, timed once at the outermost. Self time
 * goes to the region that was started last, also where the recursion is indirect. */
TICKTREE_API int ticktree_start(const char *name);

/* Closes the calling thread's innermost open region of that name. Regions still open inside it leave the
 * stack: they get their true time if they are stopped later, and end here if they never are. */
TICKTREE_API int ticktree_stop(const char *name);

/* As above, for a name of `length` bytes that needs no terminator. A zero byte ends the name early. */
TICKTREE_API int ticktree_start_n(const char *name, size_t length);
TICKTREE_API int ticktree_stop_n(const char *name, size_t length);

/* Stores the handle of a name in *handle, or 0 on failure. A name always gives the same handle. */
TICKTREE_API int ticktree_register(const char *name, ticktree_handle *handle);

/* As ticktree_start and ticktree_stop. Calls by name and by handle mix freely. */
TICKTREE_API int ticktree_start_handle(ticktree_handle handle);
TICKTREE_API int ticktree_stop_handle(ticktree_handle handle);

/* Records one call, measured elsewhere, under the innermost open region; or, if a region of that name is
 * open on this thread, as a call of that one. 0 <= seconds <= 1e9. The results mark it as handed
 * over, and take it from the open region's self time only if it fits there. */
TICKTREE_API int ticktree_add(const char *name, double seconds);

/* Ends one time step. One thread counts steps: the first to call this, OpenMP workers aside.
 * On any other thread the call does nothing and returns TICKTREE_ERROR_STATE. */
TICKTREE_API int ticktree_step(void);

/* Gives the finished calls of a name on this rank, over all its call paths: their number on all threads,
 * and their time on the slowest thread. Either pointer may be null. Both results are 0 on failure. */
TICKTREE_API int ticktree_query(const char *name, int64_t *calls, double *seconds);

/* Forgets what this rank has recorded, steps included. Open regions stay open, and are timed from now.
 * Not thread-safe: no other thread may be inside a ticktree call. */
TICKTREE_API int ticktree_reset(void);

/* While disabled, regions that any thread starts are not recorded. Their stops are still matched, and
 * regions that were open go on. The time is shown as paused, and stands outside the efficiencies.
 * Neither call overrides TICKTREE_ENABLE=0. */
TICKTREE_API int ticktree_disable(void);
TICKTREE_API int ticktree_enable(void);

/* Sets an option as its environment variable does: ("cpu", "on") is TICKTREE_CPU=on. Returns
 * TICKTREE_ERROR_STATE for an option that can only be set before recording begins; docs/options.md
 * says which those are. After ticktree_finalize, "dir" may change: every rank should then set the same. */
TICKTREE_API int ticktree_set_option(const char *name, const char *value);

/* Adds a label to the run's description, or changes it: ("grid", "360x180"). The summary shows the lowest
 * rank's. Keys are cut at 63 bytes and values at 511. Returns TICKTREE_ERROR_LIMIT for a 33rd key. */
TICKTREE_API int ticktree_label(const char *key, const char *value);

/* Writes this rank's files and the summary now. Recording may go on, and the next write holds everything.
 * Collective over the communicator, if ticktree has one (see ticktree_mpi.h), and then only for a thread
 * that may call MPI. Without a communicator, the summary of several ranks is written at exit. */
TICKTREE_API int ticktree_finalize(void);

/* Returns a constant sentence for a status; never null. Async-signal-safe. */
TICKTREE_API const char *ticktree_status_text(int status);

/* Returns the constant version of the library in use, as "MAJOR.MINOR.PATCH". Async-signal-safe. */
TICKTREE_API const char *ticktree_version(void);

/* Private: the two halves of TICKTREE_SCOPE. */
TICKTREE_API uint64_t ticktree_scope_open_(const char *name);
TICKTREE_API void ticktree_scope_close_(uint64_t scope);

#ifdef __cplusplus
}
#endif

/* TICKTREE_SCOPE("name"); times the rest of the enclosing block, however it is left, short of a longjmp.
 * The name is read once, so it may be a temporary.
 * In C it needs GCC's cleanup attribute, which Clang and Intel's compilers have. */
#define TICKTREE_JOIN_TOKENS_(a, b) a##b
#define TICKTREE_JOIN_(a, b) TICKTREE_JOIN_TOKENS_(a, b)
#ifdef __GNUC__ /* under -finstrument-functions, the region would outlast the function that starts it */
#define TICKTREE_UNTIMED_ __attribute__((no_instrument_function))
#else
#define TICKTREE_UNTIMED_
#endif
#ifdef __cplusplus
class ticktree_scope_guard_
{
  public:
    TICKTREE_UNTIMED_ explicit ticktree_scope_guard_(const char *name) : scope_(ticktree_scope_open_(name))
    {
    }
    TICKTREE_UNTIMED_ ~ticktree_scope_guard_()
    {
        ticktree_scope_close_(scope_);
    }
    ticktree_scope_guard_(const ticktree_scope_guard_ &) = delete;
    ticktree_scope_guard_ &operator=(const ticktree_scope_guard_ &) = delete;

  private:
    uint64_t scope_;
};
#define TICKTREE_SCOPE(name) const ticktree_scope_guard_ TICKTREE_JOIN_(ticktree_scope_at_, __LINE__)(name)
#elif defined(__GNUC__)
TICKTREE_UNTIMED_ static inline void ticktree_scope_end_(const uint64_t *scope)
{
    ticktree_scope_close_(*scope);
}
#define TICKTREE_SCOPE(name)                                                                                 \
    const uint64_t TICKTREE_JOIN_(ticktree_scope_at_, __LINE__)                                              \
        __attribute__((cleanup(ticktree_scope_end_), unused)) = ticktree_scope_open_(name)
#endif

#endif /* TICKTREE_OFF */
#endif
