/* `handler_safety SIGNAL` dies of that signal, and ends with status 99 if its handler takes heap memory or
 * calls what is known to lock. */
#include "sampling/spin.h"

#include <ticktree/ticktree.h>

#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

static volatile sig_atomic_t is_in_handler;

static void refuse_in_handler(const char *call)
{
    if (is_in_handler) {
        _exit(write(STDOUT_FILENO, call, strlen(call)) > 0 ? 99 : 98);
    }
}

// NOLINTBEGIN: the names are glibc's and the linker's
#define FORWARD(result, name, target, parameters, arguments)                                                 \
    result target parameters;                                                                                \
    result name parameters                                                                                   \
    {                                                                                                        \
        refuse_in_handler(#name);                                                                            \
        return target arguments;                                                                             \
    }
FORWARD(void *, malloc, __libc_malloc, (size_t size), (size))
FORWARD(void *, calloc, __libc_calloc, (size_t count, size_t size), (count, size))
FORWARD(void *, realloc, __libc_realloc, (void *old, size_t size), (old, size))
FORWARD(void, free, __libc_free, (void *old), (old))

/* These allocate only in some versions of glibc, or in some locales. */
#define WRAP(result, name, ...) FORWARD(result, __wrap_##name, __real_##name, __VA_ARGS__)
WRAP(char *, strerror, (int error), (error))
WRAP(int, timer_create, (int clock, void *event, void *timer), (clock, event, timer))
WRAP(int, vsnprintf, (char *text, size_t size, const char *format, va_list more), (text, size, format, more))
WRAP(void, qsort, (void *items, size_t count, size_t size, void *order), (items, count, size, order))
// NOLINTEND

int main(int argc, char **argv)
{
    int number = (int)strtol(argv[argc - 1], NULL, 10);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    (void)signal(number, SIG_DFL);
    (void)setlocale(LC_ALL, "C.UTF-8");
    ticktree_start("run");
    for (int step = 0; step < 20; step++) {
        TICKTREE_SCOPE("caf\xc3\xa9 \xff");
        ticktree_stop("stray");
        ticktree_step();
    }
    while (getenv("TICKTREE_SAMPLE") && thread_ms() < 50) {
    }
    is_in_handler = 1;
    return raise(number);
}
