/* How `ticktree run` tells the processes under it what to do: through one variable, which each inherits.
 *
 * The command sets LD_AUDIT to the gate, a small library that looks at each new process before any of its
 * code has run. A shell or a helper tool goes on as it is. The gate executes any other once more, with the
 * wrappers preloaded; the core then puts the environment back, for the process's own children. */
#ifndef TT_LAUNCH_STATE_H
#define TT_LAUNCH_STATE_H

#include "base/compiler.h"

#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define TT_LAUNCH_STATE "_TICKTREE_RUN"
#define TT_LAUNCH_WRAPPERS "_TICKTREE_RUN_WRAPPERS" /* the libraries to preload */
#define TT_LAUNCH_KOKKOS "_TICKTREE_RUN_KOKKOS"     /* the tool for Kokkos; or empty */
#define TT_LAUNCH_SAVED "_TICKTREE_RUN_"            /* before the name of a variable that is to be put back */
#define TT_LAUNCH_NAME TT_LAUNCH_SAVED "NAME"       /* the process's, which the second start changes */
#define TT_LAUNCH_MARK "ticktree-run"

typedef enum tt_launch_stage {
    TT_NOT_LAUNCHED,
    TT_SEEKING_PROGRAM, /* `process` is `origin` */
    TT_IS_PROGRAM,      /* it is measured from its start */
    TT_MAY_BE_PROGRAM,  /* it is measured once it starts MPI, or a timer */
    TT_HAS_PROGRAM      /* it has the wrappers; others are its children */
} tt_launch_stage;

typedef struct tt_launch_state {
    long stage; /* a tt_launch_stage */
    long process;
    long rank;
    long ranks;
    long origin; /* the process that the command became */
    long mark;   /* its descriptor of a file in memory, which is empty until a program has been found */
} tt_launch_state;

TT_INLINE tt_launch_state tt_launch_state_get(void)
{
    char *text = getenv(TT_LAUNCH_STATE);
    tt_launch_state state = {0};
    if (text) {
        state.stage = strtol(text, &text, 10);
        state.process = strtol(text, &text, 10);
        state.rank = strtol(text, &text, 10);
        state.ranks = strtol(text, &text, 10);
        state.origin = strtol(text, &text, 10);
        state.mark = strtol(text, &text, 10);
    }
    return state;
}

TT_INLINE void tt_launch_state_set(tt_launch_state state)
{
    char text[128];
    (void)snprintf(text, sizeof text, "%ld %ld %ld %ld %ld %ld", state.stage, state.process, state.rank,
                   state.ranks, state.origin, state.mark);
    setenv(TT_LAUNCH_STATE, text, 1);
}

TT_INLINE void tt_launch_put_back(const char *name, const char *saved_as)
{
    const char *value = getenv(saved_as);
    if (value && *value) {
        setenv(name, value, 1);
    } else {
        unsetenv(name);
    }
    unsetenv(saved_as);
}

typedef struct tt_mark_path {
    char text[64];
} tt_mark_path;

/* Empty unless that process still has the mark: it may have closed it, or be another on another host. */
TT_INLINE tt_mark_path tt_launch_mark_in(long process, tt_launch_state state)
{
    tt_mark_path path;
    char target[64] = "";
    (void)snprintf(path.text, sizeof path.text, "/proc/%ld/fd/%ld", process, state.mark);
    bool is_mark = readlink(path.text, target, sizeof target - 1) > 0 &&
                   strcmp(target, "/memfd:" TT_LAUNCH_MARK " (deleted)") == 0;
    return is_mark ? path : (tt_mark_path){""};
}

/* Tells the script that it has had a program. */
TT_INLINE bool tt_launch_set_mark(tt_launch_state state)
{
    return state.stage != TT_NOT_LAUNCHED && truncate(tt_launch_mark_in(state.origin, state).text, 1) == 0;
}

TT_INLINE bool tt_name_is_like(const char *name, const char *const *patterns)
{
    while (*patterns && fnmatch(*patterns, name, 0) != 0) {
        patterns++;
    }
    return *patterns != NULL;
}
#define TT_IS_LIKE(name, ...) tt_name_is_like(name, (const char *const[]){__VA_ARGS__, NULL})

TT_INLINE bool tt_is_mpi_library(const char *path)
{
    return TT_IS_LIKE(basename(path), "libmpi.so*", "libmpich.so*", "libmpi_abi.so*", "libmpi_ibm.so*",
                      "libmpi_cray.so*", "libmpi_gnu*", "libmpi_intel*");
}

#endif
