#include "record/reserve.h"

#include "base/lock.h"

#include <sys/mman.h>

enum {
    LEAST_BYTES = 16 * 1024 * 1024,      /* for a small tree with steps and samples */
    REPORT_BYTES_PER_RECORDED_BYTE = 10, /* profile, merge, summary and tables */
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
