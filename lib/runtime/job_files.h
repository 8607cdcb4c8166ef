/* The files of a coupled job. Its components never wait for each other: the last process to exit gives each
 * its subfolder, and writes the summary of them all. */
#ifndef TT_RUNTIME_JOB_FILES_H
#define TT_RUNTIME_JOB_FILES_H

#include "results/job_folder.h"

/* For what tt_load_job found in `folder`, be that an ordinary run. */
void tt_write_job_files(tt_arena *arena, const char *folder, const tt_loaded_job *job, bool is_first_summary);

/* At exit or on leaving a folder, once this process's component needs it no more. Does nothing in a job of
 * one component. Before the exit, a component that is alone in a folder cannot tell that no other will come.
 */
void tt_leave_job(tt_arena *scratch, bool is_exit);

#endif
