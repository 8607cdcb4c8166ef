/* The occasions on which whole results are written. */
#ifndef TT_RUNTIME_FINISH_H
#define TT_RUNTIME_FINISH_H

typedef enum tt_occasion {
    TT_AT_FINALIZE,
    TT_AT_MPI_FINALIZE,
    TT_AT_EXIT
} tt_occasion;

/* Writes the rank's files and, where it can, the summary. Returns a status code. */
int tt_finish(tt_occasion occasion);

#endif
