#include "launch/restart.h"

#include <fcntl.h>
#include <link.h>
#include <sys/auxv.h>
#include <sys/stat.h>

#define GRANTED_ROOM TT_LAUNCH_SAVED "ROOM"

enum {
    USUAL_ROOM = 1024, /* the loader spares at least this */
    MOST_SEGMENTS = 32
};

const char *tt_joined(const char *first, const char *second, const char *third)
{
    char *text = NULL;
    return asprintf(&text, "%s%s%s", first, second, third) < 0 ? "" : text;
}

bool tt_copy_environment(void)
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

void tt_save_variable(const char *name)
{
    const char *value = getenv(name);
    setenv(tt_joined(TT_LAUNCH_SAVED, name, ""), value ? value : "", 1);
}

static size_t thread_local_size(const char *library)
{
    int descriptor = open(library, O_RDONLY | O_CLOEXEC);
    ElfW(Ehdr) header = {0};
    ElfW(Phdr) segments[MOST_SEGMENTS] = {0};
    bool is_read = read(descriptor, &header, sizeof header) > 0 &&
                   pread(descriptor, segments, sizeof segments, (off_t)header.e_phoff) > 0;
    close(descriptor);
    for (int i = 0; is_read && i < header.e_phnum && i < MOST_SEGMENTS; i++) {
        if (segments[i].p_type == PT_TLS) {
            return segments[i].p_memsz + segments[i].p_align;
        }
    }
    return 0;
}

/* As it was named, so that the process keeps its name; but a script's interpreter has its arguments already.
 */
static const char *own_program(void)
{
    static const char running[] = "/proc/self/exe";
    const char *named = (const char *)getauxval(AT_EXECFN); // NOLINT(performance-no-int-to-ptr)
    struct stat one;
    struct stat other;
    bool is_same = stat(named, &one) == 0 && stat(running, &other) == 0 && one.st_dev == other.st_dev &&
                   one.st_ino == other.st_ino;
    return is_same ? named : running;
}

void tt_make_room_for_thread_locals(const char *library, char **arguments)
{
    static size_t needed;
    needed += thread_local_size(library);
    const char *granted = getenv(GRANTED_ROOM);
    if (needed <= USUAL_ROOM + (granted ? strtoul(granted, NULL, 10) : 0) || !tt_copy_environment()) {
        return;
    }
    if (!granted) {
        tt_save_variable("GLIBC_TUNABLES");
    }
    char room[32];
    (void)snprintf(room, sizeof room, "%zu", needed + USUAL_ROOM);
    setenv(GRANTED_ROOM, room, 1);
    const char *others = getenv("GLIBC_TUNABLES");
    const char *before = others ? tt_joined(others, ":", "") : "";
    setenv("GLIBC_TUNABLES", tt_joined(before, "glibc.rtld.optional_static_tls=", room), 1);
    execv(own_program(), arguments);
}

void tt_forget_room_for_thread_locals(void)
{
    if (getenv(GRANTED_ROOM)) {
        tt_launch_put_back("GLIBC_TUNABLES", TT_LAUNCH_SAVED "GLIBC_TUNABLES");
        unsetenv(GRANTED_ROOM);
    }
}
