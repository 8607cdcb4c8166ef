#include "wrappers/io/descriptors.h"

#include "base/out.h"

#include <errno.h>
#include <pthread.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    NAME_SIZE = 1024 /* a handler's stack is small */
};

_Atomic(tt_file *) tt_descriptors[TT_MOST_DESCRIPTORS];
tt_file tt_left_out;

static pid_t owner;

static void take_table(void)
{
    owner = getpid();
}

__attribute__((constructor)) static void at_load(void)
{
    take_table();
    pthread_atfork(NULL, NULL, take_table);
}

/* A child of vfork shares this memory, but has descriptors of its own. */
static bool is_child(void)
{
    return owner != 0 && getpid() != owner;
}

/* Not all of /usr: some sites keep their users' folders there. */
static bool is_of_system(const char *name)
{
    static const char *const starts[] = {
        "/proc/",     "/sys/",    "/dev/",       "/etc/",       "/run/",         "/boot/",   "/bin/",
        "/sbin/",     "/lib/",    "/lib64/",     "/var/lib/",   "/var/cache/",   "/memfd:",  "/usr/bin/",
        "/usr/sbin/", "/usr/lib", "/usr/share/", "/usr/local/", "/usr/include/", "/usr/etc/"};
    for (int64_t i = 0; i < TT_COUNT_OF(starts); i++) {
        if (strncmp(name, starts[i], strlen(starts[i])) == 0) {
            return true;
        }
    }
    return false;
}

static bool ends_with(const char *name, const char *end)
{
    return strlen(name) >= strlen(end) && strcmp(name + strlen(name) - strlen(end), end) == 0;
}

/* Some are known by name too: MPI may not be wrapped, and its network libraries read their settings as they
 * are loaded. The last two are Open MPI's and ROMIO's companions of a file. */
static bool is_of_mpi(const char *name, tt_opener opener)
{
    static const char *const signs[] = {"/ompi.",     "/openmpi-sessions-", "/prterun.",
                                        ".locktest.", "/etc/ucx/",          "/etc/libnl/"};
    for (int64_t i = 0; i < TT_COUNT_OF(signs); i++) {
        if (strstr(name, signs[i])) {
            return true;
        }
    }
    return opener == TT_OPENER_MPI_FILE_CALL && (strstr(name, ".shfp.") || ends_with(name, ".lock"));
}

static void read_name(int descriptor, char *name)
{
    static const char folder[] = "/proc/self/fd/";
    static const char deleted[] = " (deleted)";
    char link[sizeof folder + TT_INTEGER_SIZE];
    *tt_put_integer(stpcpy(link, folder), descriptor) = '\0';
    ssize_t length = readlink(link, name, NAME_SIZE - 1);
    name[tt_max(length, 0)] = '\0';
    if (ends_with(name, deleted)) {
        name[strlen(name) - strlen(deleted)] = '\0';
    }
}

static tt_file *remember(int descriptor, tt_file *file)
{
    TT_SET(tt_descriptors[descriptor], file ? file : &tt_left_out);
    return file;
}

static tt_file *ask_kernel(int descriptor, tt_opener opener)
{
    struct stat status;
    if (is_child() || fstat(descriptor, &status) != 0) {
        return NULL;
    }
    if (opener == TT_OPENER_OTHER || !S_ISREG(status.st_mode)) {
        return remember(descriptor, NULL);
    }
    char name[NAME_SIZE];
    read_name(descriptor, name);
    bool is_left_out = is_of_system(name) || is_of_mpi(name, opener);
    return remember(descriptor, is_left_out ? NULL : tt_file_named(*name ? name : TT_OTHER_FILES));
}

static tt_file *identify_for(int descriptor, tt_opener opener)
{
    int saved_errno = errno;
    tt_file *file = ask_kernel(descriptor, opener);
    errno = saved_errno;
    return file;
}

tt_file *tt_identify(int descriptor)
{
    return identify_for(descriptor, TT_OPENER_PROGRAM);
}

tt_file *tt_forget(int descriptor)
{
    if ((unsigned)descriptor >= TT_MOST_DESCRIPTORS || !TT_PEEK(tt_descriptors[descriptor])) {
        return NULL;
    }
    tt_file *file = atomic_exchange(&tt_descriptors[descriptor], NULL);
    return file == &tt_left_out ? NULL : file;
}

void tt_forget_range(unsigned first, unsigned last)
{
    for (unsigned descriptor = first; descriptor <= last && descriptor < TT_MOST_DESCRIPTORS; descriptor++) {
        tt_forget((int)descriptor);
    }
}

void tt_note_duplicate(int original, int copy)
{
    bool is_left_out =
        (unsigned)original < TT_MOST_DESCRIPTORS && TT_GET(tt_descriptors[original]) == &tt_left_out;
    tt_forget(copy);
    if (is_left_out && (unsigned)copy < TT_MOST_DESCRIPTORS && !is_child()) {
        remember(copy, NULL);
    }
}

int tt_end_opening(tt_file_call call, int descriptor)
{
    tt_forget(descriptor);
    bool has_place = (unsigned)descriptor < TT_MOST_DESCRIPTORS;
    tt_file_call_end(call, has_place ? identify_for(descriptor, tt_opener_now()) : NULL, TT_FILE_OPEN, 0);
    return descriptor;
}
