/* The kinds of region. Whatever depends on a region's kind asks this table, never the enum's order. */
#ifndef TT_PROFILE_KINDS_H
#define TT_PROFILE_KINDS_H

#include "base/compiler.h"

/* Where a second of a rank's time is booked. X(name, key in the ledger, words for people) */
#define TT_EACH_ACCOUNT(X)                                                                                   \
    X(USEFUL, "useful", "useful work")                                                                       \
    X(WAIT, "wait", "waiting")                                                                               \
    X(TRANSFER, "transfer", "transfer")                                                                      \
    X(OPENMP, "openmp", "lost in OpenMP")                                                                    \
    X(IO, "io", "file I/O")

#define TT_ACCOUNT_ENUMERATOR(name, ...) TT_ACCOUNT_##name,
typedef enum tt_account {
    TT_EACH_ACCOUNT(TT_ACCOUNT_ENUMERATOR) TT_ACCOUNT_COUNT
} tt_account;

extern TT_HIDDEN const char *const tt_account_names[TT_ACCOUNT_COUNT];

/* Whom a call may wait for. */
typedef enum tt_meeting {
    TT_MEETS_NOBODY,
    TT_MEETS_PARTNERS, /* send, receive, wait, probe, neighbourhood collectives */
    TT_MEETS_ROOT,     /* a collective that some ranks can leave early: broadcast, reduce, scan */
    TT_MEETS_ALL       /* a collective that no rank leaves before the last has come */
} tt_meeting;

/* X(name, word in the files, account of its self time less any waiting, meeting, is an MPI call) */
#define TT_EACH_KIND(X)                                                                                      \
    X(USER, "none", USEFUL, NOBODY, false)                                                                   \
    X(MPI_OTHER, "other", TRANSFER, NOBODY, true)                                                            \
    X(MPI_POLL, "poll", TRANSFER, NOBODY, true)                                                              \
    X(MPI_EXCHANGE, "exchange", TRANSFER, PARTNERS, true)                                                    \
    X(MPI_ROOTED, "rooted", TRANSFER, ROOT, true)                                                            \
    X(MPI_ALL, "all", TRANSFER, ALL, true)                                                                   \
    X(MPI_FILE, "file", IO, NOBODY, true)                                                                    \
    X(MPI_FILE_ALL, "file-all", IO, ALL, true)                                                               \
    X(FILE_READ, "file-read", IO, NOBODY, false)                                                             \
    X(FILE_WRITE, "file-write", IO, NOBODY, false)                                                           \
    X(FILE_OPEN, "file-open", IO, NOBODY, false)                                                             \
    X(FILE_SYNC, "file-sync", IO, NOBODY, false)                                                             \
    X(OPENMP, "openmp-parallel", USEFUL, NOBODY, false)

#define TT_KIND_ENUMERATOR(name, ...) TT_KIND_##name,
typedef enum tt_kind {
    TT_EACH_KIND(TT_KIND_ENUMERATOR) TT_KIND_COUNT
} tt_kind;

_Static_assert(TT_KIND_USER == 0, "a zeroed region is the user's");

typedef struct tt_kind_info {
    tt_account account;
    tt_meeting meeting;
    bool is_mpi;
} tt_kind_info;

extern TT_HIDDEN const tt_kind_info tt_kinds[TT_KIND_COUNT];

/* By kind, for the files' keys `mpi` and `kind`. Each kind has its word in one of them, and "" in the other.
 */
extern TT_HIDDEN const char *const tt_mpi_words[TT_KIND_COUNT + 1];
extern TT_HIDDEN const char *const tt_kind_words[TT_KIND_COUNT + 1];

TT_INLINE bool tt_is_mpi(int64_t kind)
{
    return tt_kinds[kind].is_mpi;
}

/* As against a wrapped call. */
TT_INLINE bool tt_is_own_code(int64_t kind)
{
    return tt_kinds[kind].account == TT_ACCOUNT_USEFUL;
}

/* Of ticktree-io: a call on a file, outside MPI. */
TT_INLINE bool tt_is_file_call(int64_t kind)
{
    return tt_kinds[kind].account == TT_ACCOUNT_IO && !tt_is_mpi(kind);
}

TT_INLINE bool tt_may_wait(int64_t kind)
{
    return tt_kinds[kind].meeting != TT_MEETS_NOBODY;
}

/* For a path that threads or ranks know as two kinds. Any choice will do that is the same in every order. */
TT_INLINE int64_t tt_kind_of_both(int64_t a, int64_t b)
{
    return tt_max(a, b);
}

#endif
