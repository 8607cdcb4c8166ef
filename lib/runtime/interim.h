/* The rank's files, marked incomplete: for snapshots, signals and aborts. */
#ifndef TT_RUNTIME_INTERIM_H
#define TT_RUNTIME_INTERIM_H

#include "profile/profile.h"

/* Writes nothing if the last finish holds everything. Async-signal-safe. */
void tt_write_interim(tt_ending ending, int signal_number);

/* Keeps interim writes out while a finish captures or writes. Returns false if one is stuck. */
bool tt_interim_suspend(void);
void tt_interim_resume(void);

/* Says that the profile with that tt_capture_fingerprint has reached the files or the summary. */
void tt_interim_supersede(uint64_t fingerprint);

/* Whether interim files have been written since. */
bool tt_interim_has_overwritten(void);

/* While forbidden, nothing is written: the folder holds a finished interval. */
void tt_interim_forbid(bool forbids);
bool tt_interim_is_forbidden(void);

/* For a rank that is to leave no files. */
void tt_interim_remove(tt_arena *scratch);

#endif
