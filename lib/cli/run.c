/* ticktree run: sets the options, and becomes the program. See launch/state.h for what follows. */
#include "base/message.h"
#include "base/options.h"
#include "base/text.h"
#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "launch/state.h"
#include "probes/launcher.h"
#include "runtime/identity.h"
#include "symbols/elf_file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* As a shell has them. */
enum {
    EXIT_CANNOT_EXECUTE = 126,
    EXIT_NOT_FOUND = 127
};

enum {
    ABOVE_SCRIPTS_DESCRIPTORS = 240
};

static const char help[] =
    "Usage: [mpirun -n N] ticktree run [OPTION...] PROGRAM [ARGUMENT...]\n"
    "Runs a program as it is, and says where its time went: MPI calls by call site, OpenMP, file I/O,\n"
    "and the functions that take the rest. The program may be a script that ends in one.\n\n"
    "Options:\n"
    "  -o, --dir FOLDER    where the results go (default: TICKTREE_DIR, or timing)\n"
    "      --no-mpi        do not time MPI calls\n"
    "      --no-sites      do not tell MPI calls apart by where they are made\n"
    "      --no-openmp     do not measure OpenMP\n"
    "      --no-io         do not time file I/O\n"
    "      --no-drhook     do not make regions of DrHook's routines\n"
    "      --no-kokkos     do not make regions of Kokkos's regions and kernels\n"
    "      --no-sample     do not sample hot spots\n"
    "      --trace         keep single calls, for a timeline\n"
    "  -q, --quiet         print no summary at the end, and leave no page\n\n"
    "Examples:\n"
    "  mpirun -n 64 ticktree run ./model input\n"
    "  srun ticktree run --dir day1 python3 model.py\n\n"
    "The exit status is the program's; or 126 if it cannot be executed, and 127 if it is not found.\n";

typedef struct {
    const char *folder;
    bool no_mpi;
    bool no_sites;
    bool no_openmp;
    bool no_io;
    bool no_drhook;
    bool no_kokkos;
    bool no_sample;
    bool trace;
    bool quiet;
} request;

/* Installed or in the build tree; null in a static build. */
static const char *library_folder(tt_arena *arena)
{
    char *own = TT_NEW(arena, char, PATH_MAX);
    if (readlink("/proc/self/exe", own, PATH_MAX - 1) <= 0) {
        return NULL;
    }
    *basename(own) = '\0';
    static const char *const places[] = {TT_LIBRARIES_FROM_PROGRAMS, "../lib"};
    char *folder = TT_NEW(arena, char, PATH_MAX);
    for (int64_t i = 0; i < TT_COUNT_OF(places); i++) {
        if (realpath(TT_JOIN(arena, own, places[i]), folder) &&
            access(TT_JOIN(arena, folder, "/" TT_GATE_FILE), R_OK) == 0) {
            return folder;
        }
    }
    return NULL;
}

/* As execvp will find it; or null. */
static const char *path_of_program(tt_arena *arena, const char *name)
{
    if (strchr(name, '/')) {
        return name;
    }
    const char *variable = getenv("PATH");
    for (char *rest = tt_copy_text(arena, variable ? variable : "/bin:/usr/bin"); rest;) {
        const char *folder = strsep(&rest, ":");
        const char *path = TT_JOIN(arena, *folder ? folder : ".", "/", name);
        struct stat status;
        if (stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0) {
            return path;
        }
    }
    return NULL;
}

static bool is_static(const char *path)
{
    tt_elf_file file = tt_elf_open(path);
    bool has_no_loader = file.bytes && !tt_elf_has_segment(file, PT_INTERP);
    tt_elf_close(file);
    return has_no_loader;
}

static void prepend(tt_arena *arena, const char *variable, const char *item)
{
    const char *old = getenv(variable);
    setenv(variable, old && *old ? TT_JOIN(arena, item, ":", old) : item, 1);
}

static void choose_wrappers(tt_arena *arena, const char *folder, const request *wanted)
{
    /* LD_PRELOAD is split at blanks, and the search path is not. */
    bool has_blank = strchr(folder, ' ') != NULL;
    if (has_blank) {
        prepend(arena, "LD_LIBRARY_PATH", folder);
    }
    const struct {
        const char *name;
        bool is_wanted;
    } libraries[] = {{"-pmpi", !wanted->no_mpi},
                     {"-openmp", !wanted->no_openmp},
                     {"-io", !wanted->no_io},
                     {"-drhook", !wanted->no_drhook},
                     {"", true}};
    tt_out list = tt_out_to_memory(arena);
    for (int64_t i = 0; i < TT_COUNT_OF(libraries); i++) {
        const char *path = TT_JOIN(arena, folder, "/libticktree", libraries[i].name, ".so.", TT_SOVERSION);
        if (libraries[i].is_wanted && access(path, R_OK) == 0) {
            tt_out_printf(&list, "%s%s", list.used ? ":" : "", has_blank ? basename(path) : path);
        }
    }
    setenv(TT_LAUNCH_WRAPPERS, tt_out_string(&list), 1);
    const char *tool = TT_JOIN(arena, folder, "/libticktree-kokkos.so.", TT_SOVERSION);
    setenv(TT_LAUNCH_KOKKOS, !wanted->no_kokkos && access(tool, R_OK) == 0 ? tool : "", 1);
}

/* A flag overrules the user's variable, and that our default. */
static void set_switch(const char *variable, bool is_switched_off)
{
    setenv(variable, is_switched_off ? "off" : "on", is_switched_off);
}

static void set_options(tt_arena *arena, const request *wanted, tt_launch launch)
{
    set_switch("TICKTREE_SITES", wanted->no_sites);
    set_switch("TICKTREE_SAMPLE", wanted->no_sample);
    set_switch("TICKTREE_REPORT", wanted->quiet);
    if (wanted->trace) {
        setenv("TICKTREE_TRACE", "on", 1);
    }
    if (wanted->folder) {
        setenv("TICKTREE_DIR", wanted->folder, 1);
    }
    /* A script may change its folder before it starts the program. */
    tt_options_load(false);
    const char *folder = tt_option_text(TT_OPTION_DIR);
    char *here = TT_NEW(arena, char, PATH_MAX);
    if (wanted->folder && folder[0] != '/' && getcwd(here, PATH_MAX)) {
        setenv("TICKTREE_DIR", TT_JOIN(arena, here, "/", folder), 1);
    }
    if (launch.ranks > TT_MOST_RANKS_MERGED_AT_EXIT) {
        setenv("TICKTREE_COMM", "world", 0);
    }
}

/* Returns its descriptor, or -1. */
static int new_mark(void)
{
    int created = memfd_create(TT_LAUNCH_MARK, MFD_CLOEXEC);
    return fcntl(created, F_DUPFD, ABOVE_SCRIPTS_DESCRIPTORS);
}

/* Returns why the program cannot be measured, or null. */
static const char *prepare(tt_arena *arena, const request *wanted, const char *path, tt_launch launch)
{
    const char *folder = library_folder(arena);
    if (!folder) {
        return "this build of ticktree has no shared libraries";
    }
    if (strchr(folder, ':')) {
        return TT_JOIN(arena, "the loader cannot be given ", folder, ", which has a colon in it");
    }
    if (is_static(path)) {
        return "it is linked statically, so nothing can be preloaded; link it dynamically, or with "
               "ticktree-pmpi";
    }
    set_options(arena, wanted, launch);
    choose_wrappers(arena, folder, wanted);
    tt_launch_state outer = tt_launch_state_get();
    tt_launch_set_mark(outer);
    if (outer.stage == TT_NOT_LAUNCHED) {
        prepend(arena, "LD_AUDIT", TT_JOIN(arena, folder, "/" TT_GATE_FILE));
    }
    tt_launch_state_set(
        (tt_launch_state){TT_SEEKING_PROGRAM, getpid(), launch.rank, launch.ranks, getpid(), new_mark()});
    return NULL;
}

static int refuse_program(const char *name, int error)
{
    bool is_here = error == ENOENT && !strchr(name, '/') && access(name, X_OK) == 0;
    tt_say("cannot run %s: %s%s", name, strerror(error),
           is_here ? "; put ./ before a program in this folder" : "");
    return error == ENOENT ? EXIT_NOT_FOUND : EXIT_CANNOT_EXECUTE;
}

int tt_command_run(tt_arena *arena, int argc, char **argv)
{
    request wanted = {0};
    tt_argument options[] = {
        {.name = "dir", .type = TT_ARGUMENT_TEXT, .value = (void *)&wanted.folder, .letter = 'o'},
        {.name = "no-mpi", .type = TT_ARGUMENT_FLAG, .value = &wanted.no_mpi},
        {.name = "no-sites", .type = TT_ARGUMENT_FLAG, .value = &wanted.no_sites},
        {.name = "no-openmp", .type = TT_ARGUMENT_FLAG, .value = &wanted.no_openmp},
        {.name = "no-io", .type = TT_ARGUMENT_FLAG, .value = &wanted.no_io},
        {.name = "no-drhook", .type = TT_ARGUMENT_FLAG, .value = &wanted.no_drhook},
        {.name = "no-kokkos", .type = TT_ARGUMENT_FLAG, .value = &wanted.no_kokkos},
        {.name = "no-sample", .type = TT_ARGUMENT_FLAG, .value = &wanted.no_sample},
        {.name = "trace", .type = TT_ARGUMENT_FLAG, .value = &wanted.trace},
        {.name = "quiet", .type = TT_ARGUMENT_FLAG, .value = &wanted.quiet, .letter = 'q'},
    };
    tt_command_line line = tt_parse_leading_arguments(arena, argc, argv, options, TT_COUNT_OF(options), help);
    if (line.finished) {
        return line.status;
    }
    if (line.operand_count == 0) {
        tt_say("run needs a program; see 'ticktree run --help'");
        return TT_EXIT_ERROR;
    }
    const char *name = line.operands[0];
    const char *path = path_of_program(arena, name);
    if (!path) {
        return refuse_program(name, ENOENT);
    }
    tt_launch launch = tt_launcher_read();
    const char *obstacle = prepare(arena, &wanted, path, launch);
    if (obstacle && launch.rank == 0) {
        tt_say("%s runs as it is, without the wrappers: %s", name, obstacle);
    }
    execvp(name, line.operands);
    return refuse_program(name, errno);
}
