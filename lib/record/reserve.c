#include "record/reserve.h"

#include "base/lock.h"

#include <sys/mman.h>

enum {
    REPORT_BYTES_PER_RECORDED_BYTE = 10, /* profile, merge, summary and tables */
    PATIENCE_MS = 100
};

static tt_lock lock;
static void *reserve;
static size_t reserved;

void tt_reserve_for(size_t recorded_bytes)
{
    tt_lock_take(&lock);
    size_t size = reserved + recorded_bytes * REPORT_BYTES_PER_RECORDED_BYTE;
    void *grown = reserve ? mremap(reserve, reserved, size, MREMAP_MAYMOVE)
                          : mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (grown != MAP_FAILED) {
        reserve = grown;
        reserved = size;
    }
    tt_lock_release(&lock);
}

bool tt_reserve_release(void)
{
    if (!tt_lock_try(&lock, PATIENCE_MS)) {
        return false;
    }
    bool released = reserve && munmap(reserve, reserved) == 0;
    reserve = NULL;
    reserved = 0;
    tt_lock_release(&lock);
    return released;
}
