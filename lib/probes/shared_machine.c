/* Loading reads several files for each processor, and all ranks of a host would do so at the same moment. So
 * the first leaves what it has found in shared memory. No rank depends on that: each can still load for
 * itself. */
#include "probes/shared_machine.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/lock.h"
#include "probes/launcher.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    PATIENCE_MS = 2000
};

static char name[64]; /* empty until it is opened */

/* Containers with host names of their own may share their memory, and see different processors. */
static int open_shared(uint64_t job)
{
    char host[256] = "";
    gethostname(host, sizeof host - 1);
    (void)snprintf(name, sizeof name, "/ticktree-%u-%016" PRIx64, (unsigned)geteuid(),
                   tt_hash_pair(job, tt_hash_text(host) + sizeof(tt_machine)));
    int descriptor = shm_open(name, O_RDWR | O_CREAT, 0600);
    struct stat status;
    if (descriptor >= 0 &&
        (descriptor <= STDERR_FILENO || fstat(descriptor, &status) != 0 || status.st_uid != geteuid())) {
        close(descriptor);
        return -1;
    }
    return descriptor;
}

static bool read_shared(int descriptor, tt_machine *machine)
{
    return tt_read_at(descriptor, (char *)machine, sizeof *machine, 0) == sizeof *machine;
}

static void write_machine(tt_out *out, const void *machine)
{
    tt_out_bytes(out, machine, sizeof(tt_machine));
}

static bool read_or_load(int descriptor, tt_machine *machine, tt_machine_loader *load)
{
    for (int waited = 0; waited < PATIENCE_MS; waited++) {
        bool is_first = flock(descriptor, LOCK_EX | LOCK_NB) == 0;
        bool has_locks = is_first || errno == EWOULDBLOCK;
        if (read_shared(descriptor, machine)) {
            return true;
        }
        if (is_first || !has_locks) {
            bool is_loaded = load(machine);
            if (is_loaded) {
                tt_write_to(descriptor, write_machine, machine);
            }
            return is_loaded;
        }
        tt_sleep_ms(1);
    }
    return load(machine);
}

bool tt_load_once_a_host(tt_machine *machine, tt_machine_loader *load)
{
    tt_launch launch = tt_launcher_read();
    int descriptor = launch.ranks > 1 ? open_shared(launch.job) : -1;
    if (descriptor < 0) {
        return load(machine);
    }
    bool is_known = read_or_load(descriptor, machine, load);
    close(descriptor);
    return is_known;
}

void tt_shared_machine_remove(void)
{
    if (*name) {
        shm_unlink(name);
    }
}
