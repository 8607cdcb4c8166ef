#include "probes/launcher.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/out.h"
#include "profile/formats.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

/* Slurm's come last: inside an allocation, mpirun's ranks inherit them from its daemons. SLURM_NTASKS is
 * not used, since a batch script's serial commands have it too. */
static const struct {
    const char *rank;
    const char *ranks;
} launchers[] = {
    {"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"},
    {"PMI_RANK", "PMI_SIZE"},
    {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS"},
};

/* Open MPI's namespace is made from a process id, and so repeats; its transport key is random. */
static const char *const job_variables[][2] = {
    {"PMIX_NAMESPACE", "OMPI_MCA_orte_precondition_transports"},
    {"PALS_APID", "PBS_JOBID"},
    {"SLURM_STEP_ID", "SLURM_JOB_ID"},
};

static int64_t number_in(const char *variable)
{
    const char *text = getenv(variable);
    char *end = NULL;
    int64_t number = text ? strtoll(text, &end, 10) : -1;
    return text && end != text && *end == '\0' ? number : -1;
}

/* MPICH's launcher names no job. Its proxies on all nodes get the same --control-port HOST:PORT. */
static uint64_t hydra_job(void)
{
    static const char option[] = "--control-port";
    struct ucred proxy;
    socklen_t size = sizeof proxy;
    if (getsockopt((int)number_in("PMI_FD"), SOL_SOCKET, SO_PEERCRED, &proxy, &size) != 0) {
        return 0;
    }
    char path[sizeof "/proc//cmdline" + TT_INTEGER_SIZE];
    stpcpy(tt_put_integer(stpcpy(path, "/proc/"), proxy.pid), "/cmdline");
    char arguments[2048] = {0};
    size_t length = tt_read_file_head(path, arguments, sizeof arguments);
    const char *found = memmem(arguments, length, option, sizeof option);
    return found ? tt_hash_text(found + sizeof option) : 0;
}

static uint64_t hydra_job_at_load;

/* MPI_Finalize closes PMI_FD, and a rank may first need its job after that. */
__attribute__((constructor)) static void note_hydra_job(void)
{
    int saved_errno = errno;
    hydra_job_at_load = hydra_job();
    errno = saved_errno;
}

static uint64_t job_number(void)
{
    uint64_t hydra = hydra_job_at_load ? hydra_job_at_load : hydra_job();
    if (hydra) {
        return hydra;
    }
    for (int64_t i = 0; i < TT_COUNT_OF(job_variables); i++) {
        const char *job = getenv(job_variables[i][0]);
        const char *qualifier = getenv(job_variables[i][1]);
        if (job) {
            return tt_hash_pair(tt_hash_text(job), tt_hash_text(qualifier ? qualifier : ""));
        }
    }
    return tt_hash_pair((uint64_t)getppid(), 0); /* right on one node at least */
}

tt_launch tt_launcher_read(void)
{
    tt_launch launch = {.rank = 0, .ranks = 1, .job = job_number()};
    for (int64_t i = 0; i < TT_COUNT_OF(launchers); i++) {
        int64_t rank = number_in(launchers[i].rank);
        int64_t ranks = number_in(launchers[i].ranks);
        if (rank >= 0 && rank < ranks && ranks <= TT_MAX_RANKS) {
            launch.rank = rank;
            launch.ranks = ranks;
            launch.open_mpi = i == 0;
            break;
        }
    }
    return launch;
}
