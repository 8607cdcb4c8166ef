/* A lock for rare events that a signal handler may also try to take. {0} is a free one. */
#ifndef TT_BASE_LOCK_H
#define TT_BASE_LOCK_H

#include "base/compiler.h"

#include <stdatomic.h>

typedef struct tt_lock {
    _Atomic uintptr_t owner;
} tt_lock;

TT_SHARED void tt_lock_take(tt_lock *lock);
TT_SHARED void tt_lock_release(tt_lock *lock);

/* Gives up after `patience_ms`, and at once if the code that a handler interrupted holds the lock. */
bool tt_lock_try(tt_lock *lock, int64_t patience_ms);

/* For work that may be left by a jump, on one thread at a time: tt_locks_release_watched releases what the
 * thread has taken with tt_lock_try since tt_locks_watch, and still holds. Async-signal-safe. */
void tt_locks_watch(void);
void tt_locks_release_watched(void);

/* Sleeps through interruptions. Async-signal-safe. */
void tt_sleep_ms(int64_t milliseconds);

#endif
