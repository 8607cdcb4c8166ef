/* The loader's auditor under `ticktree run`: see state.h. It has a C library of its own, so nothing that it
 * does shows in a process that it lets go on. A preloaded library would come too late: libgomp has by then
 * bound the process to one core, which the second start would inherit. */
#include "launch/restart.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

static char **arguments;
static bool has_decided;
static tt_launch_state first_state; /* the process may change its environment later */

/* What the process has loaded: paths, or null. */
static struct {
    const char *mpi;
    const char *other_mpi;
    const char *ticktree;
    const char *sanitizer;
    const char *valgrind;
    const char *kokkos_3;
} loaded;

__attribute__((constructor)) static void at_load(int argc, char **argv)
{
    (void)argc;
    arguments = argv;
    first_state = tt_launch_state_get();
}

static bool starts_ranks(const char *program)
{
    return TT_IS_LIKE(basename(program), "mpirun*", "mpiexec*", "orterun", "prterun", "srun");
}

static bool only_starts_others(const char *program)
{
    return starts_ranks(program) ||
           TT_IS_LIKE(basename(program), "sh", "[bd]ash", "[ckz]sh", "[mt][ck]sh", "ksh93", "bsd-csh",
                      "zsh-*", "fish", "busybox", "env", "time", "timeout", "nice", "ionice", "chrt", "nohup",
                      "setsid", "setarch", "stdbuf", "taskset", "numactl", "hwloc-bind", "strace", "perf",
                      "valgrind*", "ticktree");
}

static bool is_the_systems(const char *program)
{
    return TT_IS_LIKE(program, "/bin/*", "/sbin/*", "/usr/*bin/*", "/usr/lib*");
}

/* 1 once the script has had a program, 0 before, and -1 if there is no telling. */
static off_t mark_of(tt_launch_state state)
{
    struct stat status;
    return stat(tt_launch_mark_in(state.origin, state).text, &status) == 0 ? status.st_size : -1;
}

static tt_launch_stage role_of(const char *program, tt_launch_state state)
{
    bool is_python = TT_IS_LIKE(basename(program), "python*", "platform-python*");
    bool may_start_mpi = loaded.mpi || loaded.other_mpi || is_python;
    if (only_starts_others(program)) {
        return TT_NOT_LAUNCHED;
    }
    if (loaded.ticktree) {
        return TT_MAY_BE_PROGRAM; /* it may set options before its first timer */
    }
    if (state.process == getpid()) {
        /* `bash -c './model; cat log'` ends in cat, without being asked to. */
        bool is_afterthought = !may_start_mpi && is_the_systems(program) && mark_of(state) > 0;
        return is_afterthought ? TT_NOT_LAUNCHED : TT_IS_PROGRAM;
    }
    /* A script names its model by a path, and finds its tools on the PATH or in the system's folders. */
    bool looks_like_a_model = strchr(arguments[0], '/') && !is_the_systems(program) && !is_python;
    if (state.stage == TT_SEEKING_PROGRAM && state.ranks == 1 && looks_like_a_model) {
        return TT_IS_PROGRAM;
    }
    return may_start_mpi ? TT_MAY_BE_PROGRAM : TT_NOT_LAUNCHED;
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

/* The kernel names no loader to the loader itself. */
static bool has_other_loader(void)
{
    return loaded.valgrind || getauxval(AT_BASE) == 0;
}

/* Null if the wrappers can be loaded into this process. */
static const char *obstacle(const char *program)
{
    static char library[PATH_MAX];
    if (has_other_loader()) {
        return "it was loaded by Valgrind or by ld.so as a command, which a second start would leave out";
    }
    if (loaded.other_mpi && *TT_MPI_SONAME) {
        return tt_joined("its MPI is ", loaded.other_mpi,
                         ", and this ticktree was built for " TT_MPI_SONAME
                         "; build ticktree with the program's MPI");
    }
    if (loaded.ticktree && realpath(loaded.ticktree, library) &&
        strcmp(basename(library), TT_CORE_FILE) != 0) {
        return tt_joined("it is linked with ", library, ", of another release; use that release's command");
    }
    if (!loaded.ticktree && has_own_copy_of_ticktree(program)) {
        return "it has ticktree linked statically, so only its own timers count; link the shared library";
    }
    return NULL;
}

/* Only now is it known whether a script has chosen a tool. Kokkos aborts if it is told of two, and later
 * releases have another variable. */
static void offer_kokkos_tool(void)
{
    const char *tool = getenv(TT_LAUNCH_KOKKOS);
    bool has_tool = getenv("KOKKOS_TOOLS_LIBS") || getenv("KOKKOS_PROFILE_LIBRARY");
    for (char **argument = arguments; *argument; argument++) {
        has_tool |= TT_IS_LIKE(*argument, "--kokkos-tools-lib*");
    }
    if (tool && *tool && !has_tool) {
        setenv(loaded.kokkos_3 ? "KOKKOS_PROFILE_LIBRARY" : "KOKKOS_TOOLS_LIBS", tool, 1);
    }
}

/* Returns only if it fails. AddressSanitizer insists on coming first. */
static void start_again(const char *program, tt_launch_state state)
{
    const char *wrappers = getenv(TT_LAUNCH_WRAPPERS);
    const char *preloaded = getenv("LD_PRELOAD");
    const char *auditors = getenv("LD_AUDIT");
    char name[16] = "";
    prctl(PR_GET_NAME, name);
    setenv(TT_LAUNCH_NAME, name, 1);
    tt_save_variable("LD_PRELOAD");
    tt_save_variable("LD_AUDIT");
    const char *first = tt_joined(loaded.sanitizer ? loaded.sanitizer : "", ":", wrappers ? wrappers : "");
    setenv("LD_PRELOAD", tt_joined(first, ":", preloaded ? preloaded : ""), 1);
    /* An auditor slows the calls between libraries in old glibc, and this one is the first in the list. */
    setenv("LD_AUDIT", auditors ? strchrnul(auditors, ':') : "", 1);
    offer_kokkos_tool();
    tt_forget_room_for_thread_locals();
    tt_launch_state_set(state);
    execv(program, arguments);
}

static void decide(void)
{
    static char program[PATH_MAX];
    tt_launch_state state = first_state;
    bool has_started_again = state.stage == TT_IS_PROGRAM || state.stage == TT_MAY_BE_PROGRAM;
    if (state.stage == TT_NOT_LAUNCHED || (has_started_again && state.process == getpid()) ||
        readlink("/proc/self/exe", program, sizeof program - 1) <= 0) {
        return;
    }
    if (starts_ranks(program)) {
        tt_launch_set_mark(state); /* those on other hosts cannot */
    }
    tt_launch_stage role = role_of(program, state);
    if (role == TT_NOT_LAUNCHED) {
        return;
    }
    if (*tt_launch_mark_in(getpid(), state).text) {
        close((int)state.mark);
    }
    const char *reason = obstacle(program);
    if (!reason && tt_copy_environment()) {
        state.stage = role;
        state.process = getpid();
        start_again(program, state);
    }
    if (state.rank == 0) {
        dprintf(STDERR_FILENO, "ticktree: %s runs as it is, without the wrappers: %s\n", arguments[0],
                reason ? reason : strerror(errno));
    }
    tt_launch_set_mark(state);
}

__attribute__((destructor)) static void say_if_nothing_was_measured(void)
{
    if (first_state.origin == getpid() && first_state.rank == 0 && mark_of(first_state) == 0) {
        dprintf(STDERR_FILENO,
                "ticktree: there are no results, as nothing that %s started was taken for the program; put "
                "exec or ticktree run before the program, and link it dynamically\n",
                arguments[0]);
    }
}

/* dash ends in _exit, which runs no destructor. */
static void end_at_once(int status)
{
    say_if_nothing_was_measured();
    _exit(status);
}

/* NOLINTBEGIN(readability-non-const-parameter,readability-inconsistent-*): the loader's interface */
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
    } else if (tt_is_mpi_library(name)) {
        loaded.other_mpi = object->l_name;
    } else if (TT_IS_LIKE(name, "libticktree.so*")) {
        loaded.ticktree = object->l_name;
    } else if (TT_IS_LIKE(name, "libasan.so*", "libclang_rt.asan*")) {
        loaded.sanitizer = object->l_name;
    } else if (TT_IS_LIKE(name, "vgpreload_*")) {
        loaded.valgrind = object->l_name;
    } else if (TT_IS_LIKE(name, "lib*kokkoscore.so.3*",
                          "lib*kokkoscore.so.1[23]*")) { /* or Trilinos's number */
        loaded.kokkos_3 = object->l_name;
    }
    if (!has_decided && strchr(object->l_name, '/') && !has_other_loader()) {
        tt_make_room_for_thread_locals(object->l_name, arguments);
    }
    if (first_state.origin != getpid()) {
        return 0;
    }
    return *name ? LA_FLG_BINDTO : LA_FLG_BINDFROM;
}

/* For the calls of the first process's own code. */
TT_SHARED uintptr_t la_symbind64(Elf64_Sym *symbol, unsigned index, uintptr_t *caller, uintptr_t *definer,
                                 unsigned *flags, const char *name)
{
    (void)index, (void)caller, (void)definer, (void)flags;
    return strcmp(name, "_exit") == 0 ? (uintptr_t)end_at_once : symbol->st_value;
}

TT_SHARED void la_activity(uintptr_t *cookie, unsigned activity)
{
    (void)cookie;
    if (activity == LA_ACT_CONSISTENT && !has_decided) {
        has_decided = true;
        decide();
    }
}
/* NOLINTEND(readability-non-const-parameter,readability-inconsistent-*) */
