/* A program that knows nothing of ticktree. Its first argument says what it does. */
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

#ifdef _OPENMP
#include <omp.h>
#endif

static void show_signals(void)
{
    sigset_t blocked;
    sigprocmask(SIG_BLOCK, NULL, &blocked);
    for (int number = 1; number < NSIG; number++) {
        struct sigaction action;
        if (sigaction(number, NULL, &action) == 0 && action.sa_handler == SIG_IGN) {
            printf("ignored %d\n", number);
        }
        if (sigismember(&blocked, number) == 1) {
            printf("blocked %d\n", number);
        }
    }
}

/* All that it inherits. */
static void show(char **arguments)
{
    for (; *arguments; arguments++) {
        printf("argument <%s>\n", *arguments);
    }
    char name[16] = "";
    prctl(PR_GET_NAME, name);
    const char *preloaded = getenv("LD_PRELOAD");
    printf("name %s\nLD_PRELOAD %s\n", name, preloaded ? preloaded : "is not set");
    const char *tunables = getenv("GLIBC_TUNABLES");
    printf("GLIBC_TUNABLES %s\n", tunables ? tunables : "is not set");
    for (int descriptor = 0; descriptor < 1024; descriptor++) {
        if (fcntl(descriptor, F_GETFD) == 0) {
            printf("descriptor %d\n", descriptor);
        }
    }
    show_signals();
#ifdef _OPENMP
    int threads = 0;
#pragma omp parallel reduction(+ : threads)
    threads++;
    printf("places %d, threads %d\n", omp_get_num_places(), threads);
#endif
}

static void close_stderr(void)
{
    (void)fclose(stderr);
}

int main(int argc, char **argv)
{
    const char *action = argc > 1 ? argv[1] : "";
    int number = argc > 2 ? (int)strtol(argv[2], NULL, 10) : 0;
    if (strcmp(action, "show") == 0) {
        show(argv);
    } else if (strcmp(action, "copy") == 0) {
        for (int byte; (byte = getchar()) != EOF;) {
            (void)putchar(byte);
            (void)fputc(byte, stderr);
        }
    } else if (strcmp(action, "raise") == 0) {
        (void)raise(number);
    } else if (strcmp(action, "close") == 0) {
        return atexit(close_stderr);
    } else if (strcmp(action, "system") == 0) {
        return system(argv[2]) != 0; // NOLINT(cert-env33-c): the case at hand
    } else if (strcmp(action, "exec") == 0) {
        return execv(argv[2], argv + 2);
    }
    return number;
}
