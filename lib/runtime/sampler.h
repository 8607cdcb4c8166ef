/* TICKTREE_SAMPLE: a timer on each thread's CPU clock. It stands still while the thread sleeps, so no sleep
 * is interrupted; and its signal is a real-time one, which leaves SIGPROF to the program. */
#ifndef TT_RUNTIME_SAMPLER_H
#define TT_RUNTIME_SAMPLER_H

#include "base/compiler.h"

/* Starts with the threads that there are. If it cannot, rank 0 says why. */
void tt_sampler_start(void);

/* For the background thread: takes up new threads, and samples less often as the run ages. Returns the
 * milliseconds until it should be called again. */
int64_t tt_sampler_follow_threads(int64_t age_ms);

#endif
