/* Wrapped calls on files, as regions under the thread's open one.
 *
 * Such a call may come from anywhere: a signal handler, a constructor, the inside of MPI or of a start. So
 * all here is async-signal-safe, and never starts the library or gives a thread a record. A call is booked
 * when it has returned, so one that is cancelled or left by a jump leaves nothing open. */
#ifndef TT_CALLS_FILE_CALLS_H
#define TT_CALLS_FILE_CALLS_H

#include "record/file_table.h"
#include "record/node.h"

typedef struct tt_file_call {
    int64_t started; /* less the thread's time in earlier calls */
    bool is_early;   /* the library has not started, and the unit is the nanosecond */
} tt_file_call;

/* A call that only may reach the kernel, as fprintf may, needs no end if it does not. */
TT_SHARED tt_file_call tt_file_call_may_begin(void);

/* For one that will. Samples of the program counter leave it out, until its end. */
TT_SHARED tt_file_call tt_file_call_begin(void);

/* With a null file, nothing is booked. A second end of a call gets only the time since the first. Leaves
 * errno alone. */
TT_SHARED void tt_file_call_end(tt_file_call call, tt_file *file, tt_file_action action, int64_t bytes);

/* On whose behalf the calling thread would open a file now. */
typedef enum tt_opener {
    TT_OPENER_PROGRAM,
    TT_OPENER_MPI_FILE_CALL,
    TT_OPENER_OTHER /* ticktree, or MPI for itself */
} tt_opener;
TT_SHARED tt_opener tt_opener_now(void);

void tt_file_calls_note_mpi_startup(bool lasts);

/* For the wrappers, at load. `last_look` counts what the C library will write after the last results. */
TT_SHARED void tt_file_calls_attach(void (*last_look)(void));
void tt_file_calls_take_last_look(void);

/* A process that has used files, and never started the library, is measured all the same. At its exit, start
 * the library and then book its calls, as made in a run of that length. */
bool tt_has_early_file_calls(void);
void tt_book_early_file_calls(int64_t elapsed_ns);

#endif
