#include "probes/launcher.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/text.h"
#include "profile/formats.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

/* Slurm's come last: inside an allocation, mpirun's ranks inherit them from its daemons. SLURM_NTASKS is
 * not used, since a batch script's serial commands have it too. */
static const struct {
    const char *rank;
    const char *ranks;
} launchers[] = {
    {"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"},
    {"PMI_RANK", "PMI_SIZE"},
    {"FLUX_TASK_RANK", "FLUX_JOB_SIZE"},
    {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS"},
};

/* The first variable of a row tells the launcher, and the others tell its jobs apart. Open MPI's namespace is
 * made from a process id, and so repeats; before version 5 its transport key is random. A requeued job of
 * Slurm's keeps its ids. */
enum {
    JOB_VARIABLES = 3
};
static const char *const job_variables[][JOB_VARIABLES] = {
    {"PMIX_NAMESPACE", "OMPI_MCA_orte_precondition_transports"},
    {"PALS_APID", "PBS_JOBID"},
    {"FLUX_JOB_ID"},
    {"SLURM_STEP_ID", "SLURM_JOB_ID", "SLURM_RESTART_COUNT"},
};

static int64_t number_in(const char *variable)
{
    const char *text = getenv(variable);
    char *end = NULL;
    int64_t number = text ? strtoll(text, &end, 10) : -1;
    return text && end != text && *end == '\0' ? number : -1;
}

static size_t read_process_file(int64_t process, const char *name, char *text, size_t size)
{
    char path[sizeof "/proc//cmdline" + TT_INTEGER_SIZE];
    stpcpy(stpcpy(tt_put_integer(stpcpy(path, "/proc/"), process), "/"), name);
    return tt_read_file_head(path, text, size);
}

static int64_t parent_of(int64_t process)
{
    char status[TT_HEAD_SIZE];
    read_process_file(process, "status", status, sizeof status);
    const char *line = strstr(status, "\nPPid:");
    return line ? strtoll(line + strlen("\nPPid:"), NULL, 10) : 0;
}

static uint64_t hash_argument_after(const char *arguments, size_t length, const char *option)
{
    const char *found = memmem(arguments, length, option, strlen(option) + 1);
    return found ? tt_hash_text(found + strlen(option) + 1) : 0;
}

/* MPICH's launcher names no job. Its proxy is among a rank's ancestors, and the proxies on all hosts get the
 * same --control-port HOST:PORT. A spawned group has another --pgid. */
static uint64_t hydra_job(void)
{
    for (int64_t process = getppid(); process > 0; process = parent_of(process)) {
        char arguments[2048];
        size_t length = read_process_file(process, "cmdline", arguments, sizeof arguments);
        uint64_t port = hash_argument_after(arguments, length, "--control-port");
        if (port) {
            return tt_hash_pair(port, hash_argument_after(arguments, length, "--pgid"));
        }
    }
    return 0;
}

static uint64_t hash_variable(uint64_t hash, const char *variable)
{
    const char *value = variable ? getenv(variable) : NULL;
    return tt_hash_pair(hash, tt_hash_text(value ? value : ""));
}

static bool has_pmi(void)
{
    return getenv("PMI_FD") || getenv("PMI_PORT");
}

/* 0 if no launcher is known. */
static uint64_t job_number(void)
{
    if (getenv("I_MPI_HYDRA_UUID")) {
        return hash_variable(hash_variable(0, "I_MPI_HYDRA_UUID"), "PMI_SPAWNED");
    }
    uint64_t job = has_pmi() ? hydra_job() : 0;
    for (int64_t i = 0; !job && i < TT_COUNT_OF(job_variables); i++) {
        for (int part = 0; getenv(job_variables[i][0]) && part < JOB_VARIABLES; part++) {
            job = hash_variable(job, job_variables[i][part]);
        }
    }
    /* Other launchers' daemons may carry this variable to only some of the hosts. */
    const char *name_space = getenv("PMIX_NAMESPACE");
    return name_space && tt_after_prefix(name_space, "slurm") ? hash_variable(job, "SLURM_RESTART_COUNT")
                                                              : job;
}

tt_launch tt_launcher_read(void)
{
    int saved_errno = errno;
    uint64_t job = job_number();
    /* The parent is right on one host at least. */
    tt_launch launch = {.ranks = 1, .job = job ? job : tt_hash_pair((uint64_t)getppid(), 0)};
    launch.is_alone = !job && !has_pmi();
    launch.has_several_programs = number_in("OMPI_NUM_APP_CTX") > 1;
    launch.is_spawned = getenv("OMPI_PARENT_PORT") || number_in("PMI_SPAWNED") > 0;
    for (int64_t i = 0; i < TT_COUNT_OF(launchers); i++) {
        int64_t rank = number_in(launchers[i].rank);
        int64_t ranks = number_in(launchers[i].ranks);
        if (rank >= 0 && rank < ranks && ranks <= TT_MAX_RANKS) {
            launch.rank = rank;
            launch.ranks = ranks;
            launch.is_alone = ranks == 1;
            break;
        }
    }
    errno = saved_errno;
    return launch;
}
