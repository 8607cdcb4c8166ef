/* The occasions on which whole results are written. */
#ifndef TT_RUNTIME_FINISH_H
#define TT_RUNTIME_FINISH_H

#include <stdbool.h>

typedef enum tt_occasion {
    TT_AT_FINALIZE,
    TT_AT_MPI_FINALIZE,
    TT_AT_EXIT,
    TT_AT_NEW_FOLDER /* leaves the folder as the last ticktree_finalize did, and goes where TICKTREE_DIR now
                        says */
} tt_occasion;

/* Writes the rank's files and, where it can, the summary. Returns a status code. */
int tt_finish(tt_occasion occasion);

/* Whether ticktree_finalize has written to the present folder. */
bool tt_may_leave_folder(void);

/* Before a reset. In a run that goes from folder to folder, what ticktree_finalize wrote is then an
 * interval's report, which nothing but another ticktree_finalize replaces. */
void tt_close_finished_interval(void);

#endif
