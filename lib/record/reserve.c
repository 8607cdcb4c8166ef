#include "record/reserve.h"

#include "base/lock.h"

#include <sys/mman.h>

/* Measured with memory exhausted at exit: the profile, merge, summary and tables of 200,000 call paths take
 * between 12 and 14 times their nodes' size. With only LEAST_BYTES, 100,000 paths leave no file at all. */
enum {
    LEAST_BYTES = 16 * 1024 * 1024, /* for a small tree with steps and samples */
    REPORT_BYTES_PER_RECORDED_BYTE = 16,
    PATIENCE_MS = 100
};

static tt_lock lock;
static void *reserve;
static size_t reserved;
static size_t wanted = LEAST_BYTES;

static void grow(void)
{
    void *grown = reserve ? mremap(reserve, reserved, wanted, MREMAP_MAYMOVE)
                          : mmap(NULL, wanted, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (grown != MAP_FAILED) {
        reserve = grown;
        reserved = wanted;
    }
}

void tt_reserve_for(size_t recorded_bytes)
{
    tt_lock_take(&lock);
    wanted += recorded_bytes * REPORT_BYTES_PER_RECORDED_BYTE;
    grow();
    tt_lock_release(&lock);
}

void tt_reserve_release(void)
{
    if (tt_lock_try(&lock, PATIENCE_MS)) {
        if (reserve) {
            munmap(reserve, reserved);
        }
        reserve = NULL;
        tt_lock_release(&lock);
    }
}

void tt_reserve_restore(void)
{
    if (tt_lock_try(&lock, PATIENCE_MS)) {
        grow();
        tt_lock_release(&lock);
    }
}
