#include "base/lock.h"

#include <errno.h>
#include <pthread.h>
#include <sched.h>
#include <time.h>

enum {
    YIELDS_BEFORE_SLEEPING = 100,
    MOST_WATCHED = 32 /* more than the library has */
};

static _Atomic uintptr_t watched_thread;
static tt_lock *watched[MOST_WATCHED];

static bool take_if_free(tt_lock *lock)
{
    uintptr_t nobody = 0;
    return atomic_compare_exchange_strong(&lock->owner, &nobody, (uintptr_t)pthread_self());
}

void tt_lock_take(tt_lock *lock)
{
    for (int64_t tries = 0; !take_if_free(lock); tries++) {
        if (tries < YIELDS_BEFORE_SLEEPING) {
            sched_yield();
        } else {
            tt_sleep_ms(1);
        }
    }
}

void tt_lock_release(tt_lock *lock)
{
    atomic_store_explicit(&lock->owner, 0, memory_order_release);
}

static bool is_held_by_caller(const tt_lock *lock)
{
    return atomic_load(&lock->owner) == (uintptr_t)pthread_self();
}

static void watch(tt_lock *lock)
{
    for (int i = 0; i < MOST_WATCHED; i++) {
        if (!watched[i] || watched[i] == lock) {
            watched[i] = lock;
            return;
        }
    }
}

void tt_locks_watch(void)
{
    atomic_store(&watched_thread, (uintptr_t)pthread_self());
}

void tt_locks_release_watched(void)
{
    for (int i = 0; i < MOST_WATCHED && watched[i]; i++) {
        if (is_held_by_caller(watched[i])) {
            tt_lock_release(watched[i]);
        }
        watched[i] = NULL;
    }
    atomic_store(&watched_thread, 0);
}

bool tt_lock_try(tt_lock *lock, int64_t patience_ms)
{
    if (is_held_by_caller(lock)) {
        return false;
    }
    if (atomic_load(&watched_thread) == (uintptr_t)pthread_self()) {
        watch(lock);
    }
    for (int64_t waited = 0; !take_if_free(lock); waited++) {
        if (waited >= patience_ms) {
            return false;
        }
        tt_sleep_ms(1);
    }
    return true;
}

void tt_sleep_ms(int64_t milliseconds)
{
    int saved_errno = errno;
    struct timespec left = {milliseconds / 1000, milliseconds % 1000 * 1000000};
    while (clock_nanosleep(CLOCK_MONOTONIC, 0, &left, &left) == EINTR) {
    }
    errno = saved_errno;
}
