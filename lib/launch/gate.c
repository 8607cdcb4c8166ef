/* The loader's auditor under `ticktree run`: see state.h. It has a C library of its own, so nothing that it
 * does shows in a process that it lets go on. A preloaded library would come too late: libgomp has by then
 * bound the process to one core, which the second start would inherit. */
#include "launch/state.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <limits.h>
#include <link.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static char **arguments;

/* What the process has loaded: paths, or null. */
static struct {
    const char *mpi;
    const char *other_mpi;
    const char *ticktree;
    const char *sanitizer;
} loaded;

__attribute__((constructor)) static void at_load(int argc, char **argv)
{
    (void)argc;
    arguments = argv;
}

static bool is_like(const char *name, const char *const *patterns)
{
    while (*patterns && fnmatch(*patterns, name, 0) != 0) {
        patterns++;
    }
    return *patterns != NULL;
}
#define IS_LIKE(name, ...) is_like(name, (const char *const[]){__VA_ARGS__, NULL})

static bool only_starts_others(const char *program)
{
    return IS_LIKE(basename(program), "sh", "[bd]ash", "[ckz]sh", "[mt][ck]sh", "ksh93", "bsd-csh", "zsh-*",
                   "fish", "busybox", "env", "time", "timeout", "nice", "nohup", "setarch", "stdbuf",
                   "taskset", "numactl", "hwloc-bind", "mpirun*", "mpiexec*", "orterun", "prterun", "srun",
                   "ticktree");
}

/* A script names its model by a path, and finds its tools on the PATH or in the system's folders. */
static bool looks_like_a_model(const char *program)
{
    return strchr(arguments[0], '/') && !IS_LIKE(program, "/bin/*", "/sbin/*", "/usr/*bin/*", "/usr/lib*");
}

static tt_launch_stage role_of(const char *program, tt_launch_state state)
{
    bool is_python = IS_LIKE(basename(program), "python*", "platform-python*");
    bool links_mpi = loaded.mpi || loaded.other_mpi;
    if (only_starts_others(program)) {
        return TT_NOT_LAUNCHED;
    }
    if (loaded.ticktree) {
        return TT_MAY_BE_PROGRAM; /* it may set options before its first timer */
    }
    if (state.process == getpid() || (state.stage == TT_SEEKING_PROGRAM && state.ranks == 1 && !is_python &&
                                      looks_like_a_model(program))) {
        return TT_IS_PROGRAM;
    }
    return links_mpi || is_python ? TT_MAY_BE_PROGRAM : TT_NOT_LAUNCHED;
}

/* The words are those of a message of the core's, and show even in a stripped program. */
static bool has_own_copy_of_ticktree(const char *program)
{
    static const char words[] = "did you mean TICKTREE_%s?";
    int descriptor = open(program, O_RDONLY | O_CLOEXEC);
    struct stat status = {0};
    void *bytes = descriptor >= 0 && fstat(descriptor, &status) == 0
                      ? mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0)
                      : MAP_FAILED;
    close(descriptor);
    if (bytes == MAP_FAILED) {
        return false;
    }
    const ElfW(Ehdr) *header = bytes;
    const ElfW(Phdr) *segments = (const void *)((const char *)bytes + header->e_phoff);
    bool is_found = false;
    for (const ElfW(Phdr) *segment = segments; segment < segments + header->e_phnum; segment++) {
        is_found |= segment->p_type == PT_LOAD && !(segment->p_flags & PF_W) &&
                    memmem((const char *)bytes + segment->p_offset, segment->p_filesz, words, sizeof words);
    }
    munmap(bytes, (size_t)status.st_size);
    return is_found;
}

static const char *joined(const char *first, const char *second, const char *third)
{
    char *text = NULL;
    return asprintf(&text, "%s%s%s", first, second, third) < 0 ? "" : text;
}

/* Null if the wrappers can be loaded into this process. */
static const char *obstacle(const char *program)
{
    static char library[PATH_MAX];
    if (loaded.other_mpi && *TT_MPI_SONAME) {
        return joined("its MPI is ", loaded.other_mpi,
                      ", and this ticktree was built for " TT_MPI_SONAME
                      "; build ticktree with the program's MPI");
    }
    if (loaded.ticktree && realpath(loaded.ticktree, library) &&
        strcmp(basename(library), TT_CORE_FILE) != 0) {
        return joined("it is linked with ", library, ", of another release; use that release's command");
    }
    if (!loaded.ticktree && has_own_copy_of_ticktree(program)) {
        return "it has ticktree linked statically, so only its own timers count; link the shared library";
    }
    return NULL;
}

/* For the core to put back. */
static void save_variable(const char *name)
{
    const char *value = getenv(name);
    setenv(joined(TT_LAUNCH_SAVED, name, ""), value ? value : "", 1);
}

/* Returns only if it fails. AddressSanitizer insists on coming first. */
static void start_again(const char *program, tt_launch_state state)
{
    const char *wrappers = getenv(TT_LAUNCH_WRAPPERS);
    const char *preloaded = getenv("LD_PRELOAD");
    const char *auditors = getenv("LD_AUDIT");
    save_variable("LD_PRELOAD");
    save_variable("LD_AUDIT");
    const char *first = joined(loaded.sanitizer ? loaded.sanitizer : "", ":", wrappers ? wrappers : "");
    setenv("LD_PRELOAD", joined(first, ":", preloaded ? preloaded : ""), 1);
    /* An auditor slows the calls between libraries in old glibc, and this one is the first in the list. */
    setenv("LD_AUDIT", auditors ? strchrnul(auditors, ':') : "", 1);
    tt_launch_state_set(state);
    execv(program, arguments);
}

/* setenv would change the array that the process is about to use. */
static bool copy_environment(void)
{
    size_t count = 0;
    while (environ[count]) {
        count++;
    }
    char **copy = calloc(count + 1, sizeof *copy);
    if (copy) {
        environ = memcpy(copy, environ, count * sizeof *copy);
    }
    return copy != NULL;
}

static void decide(void)
{
    static char program[PATH_MAX];
    tt_launch_state state = tt_launch_state_get();
    bool has_started_again = state.stage == TT_IS_PROGRAM || state.stage == TT_MAY_BE_PROGRAM;
    if (state.stage == TT_NOT_LAUNCHED || (has_started_again && state.process == getpid()) ||
        readlink("/proc/self/exe", program, sizeof program - 1) <= 0) {
        return;
    }
    tt_launch_stage role = role_of(program, state);
    if (role == TT_NOT_LAUNCHED) {
        return;
    }
    const char *reason = obstacle(program);
    if (!reason && copy_environment()) {
        start_again(program, (tt_launch_state){role, getpid(), state.rank, state.ranks});
    }
    if (state.rank == 0) {
        dprintf(STDERR_FILENO, "ticktree: %s runs as it is, without the wrappers: %s\n", arguments[0],
                reason ? reason : strerror(errno));
    }
}

/* NOLINTBEGIN(readability-non-const-parameter): the loader's interface */
TT_SHARED unsigned la_version(unsigned version)
{
    return version < LAV_CURRENT ? version : LAV_CURRENT;
}

TT_SHARED unsigned la_objopen(struct link_map *object, Lmid_t name_space, uintptr_t *cookie)
{
    (void)name_space, (void)cookie;
    const char *name = basename(object->l_name);
    if (strcmp(name, TT_MPI_SONAME) == 0 && *name) {
        loaded.mpi = object->l_name;
    } else if (IS_LIKE(name, "libmpi.so*", "libmpich.so*", "libmpi_abi.so*", "libmpi_ibm.so*",
                       "libmpi_cray.so*", "libmpi_gnu*", "libmpi_intel*")) {
        loaded.other_mpi = object->l_name;
    } else if (IS_LIKE(name, "libticktree.so*")) {
        loaded.ticktree = object->l_name;
    } else if (IS_LIKE(name, "libasan.so*", "libclang_rt.asan*")) {
        loaded.sanitizer = object->l_name;
    }
    return 0;
}

TT_SHARED void la_activity(uintptr_t *cookie, unsigned activity)
{
    (void)cookie;
    static bool has_decided;
    if (activity == LA_ACT_CONSISTENT && !has_decided) {
        has_decided = true;
        decide();
    }
}
/* NOLINTEND(readability-non-const-parameter) */
