/* Which file a descriptor stands for. The kernel is asked at the first use, so it does not matter whether the
 * descriptor was opened, inherited or duplicated. The answer is dropped when its number is closed, and again
 * when it is given out, in case the close was not seen. Async-signal-safe; leaves errno alone. */
#ifndef TT_IO_DESCRIPTORS_H
#define TT_IO_DESCRIPTORS_H

#include "calls/file_calls.h"

enum {
    TT_MOST_DESCRIPTORS = 1 << 17
};

/* Each is null if not known, and &tt_left_out if it is not a file of the program's. */
extern TT_HIDDEN _Atomic(tt_file *) tt_descriptors[TT_MOST_DESCRIPTORS];
extern TT_HIDDEN tt_file tt_left_out;

/* All three return null for what is left out. */
tt_file *tt_identify(int descriptor);

TT_INLINE tt_file *tt_file_of(int descriptor)
{
    if ((unsigned)descriptor >= TT_MOST_DESCRIPTORS) {
        return NULL;
    }
    tt_file *file = TT_GET(tt_descriptors[descriptor]);
    if (TT_UNLIKELY(!file)) {
        return tt_identify(descriptor);
    }
    return file == &tt_left_out ? NULL : file;
}

/* Returns the file that it was known to be. */
tt_file *tt_forget(int descriptor);

void tt_forget_range(unsigned first, unsigned last);

/* A copy of what is left out is left out too, as only the opening could tell that it is MPI's. */
void tt_note_duplicate(int original, int copy);

/* Ends a call that has opened the descriptor, or has failed with -1. Returns the descriptor. */
int tt_end_opening(tt_file_call call, int descriptor);

#endif
