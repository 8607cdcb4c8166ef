/* Programs with timers, that use files in awkward ways. The first argument names one. */
#include <gptl.h>
#include <ticktree/ticktree.h>

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#define CHECK(condition) ((condition) ? (void)0 : exit(__LINE__))

static int create(const char *name)
{
    return open(name, O_WRONLY | O_CREAT | O_APPEND, 0666);
}

static void put(int descriptor, size_t bytes)
{
    static const char zeros[1000];
    CHECK(write(descriptor, zeros, bytes) == (ssize_t)bytes);
}

static void write_file(const char *name, size_t bytes)
{
    int descriptor = create(name);
    put(descriptor, bytes);
    close(descriptor);
}

static void regions(void)
{
    write_file("before", 7);
    CHECK(ticktree_set_option("snapshot", "0") == TICKTREE_OK); /* fixed once the library has started */
    ticktree_start("output");
    write_file("<b>\xff\n%s", 100);
    ticktree_stop("output");
    ticktree_start("quiet");
    ticktree_disable();
    write_file("paused", 100);
    ticktree_enable();
    ticktree_stop("quiet");
    ticktree_finalize();
    ticktree_stop("a mistake, for a message");
}

static void not_files(void)
{
    int ends[4];
    ticktree_start("talk");
    CHECK(pipe(ends) == 0 && socketpair(AF_UNIX, SOCK_STREAM, 0, ends + 2) == 0);
    put(ends[1], 10);
    put(ends[3], 10);
    write_file("/dev/null", 10);
    char text[100];
    FILE *system = fopen("/proc/self/status", "r");
    CHECK(fgets(text, sizeof text, system) && fclose(system) == 0);
    FILE *memory = fmemopen(text, sizeof text, "w");
    CHECK(fprintf(memory, "%d", 1) == 1 && fclose(memory) == 0);
    ticktree_stop("talk");
}

static void descriptors(void)
{
    ticktree_start("all");
    int first = create("first");
    int second = create("second");
    put(first, 1);
    put(second, 2);
    put(dup(first), 4);
    put(dup2(first, second), 8);
    put(fcntl(first, F_DUPFD, 100), 16);

    int ends[2];
    syscall(SYS_close, second);
    CHECK(socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0 && ends[0] == second);
    put(second, 32);
    syscall(SYS_close, second);
    CHECK(create("third") == second);
    put(second, 64);
    CHECK(unlink("third") == 0);
    put(dup(second), 128);
    ticktree_stop("all");
}

static void errors(void)
{
    ticktree_start("all");
    errno = EDOM;
    int descriptor = create("file");
    put(descriptor, 10);
    put(dup(descriptor), 10);
    CHECK(errno == EDOM);
    char byte = 0;
    CHECK(read(descriptor, &byte, 1) == -1 && errno == EBADF);
    CHECK(write(-1, "x", 1) == -1 && write(1 << 30, "x", 1) == -1 && errno == EBADF);
    CHECK(!fopen("missing/file", "r") && errno == ENOENT);
    FILE *stream = fopen("file", "a");
    CHECK(fputs("lost", stream) >= 0 && dup2(open("file", O_RDONLY), fileno(stream)) >= 0);
    CHECK(fflush(NULL) == EOF && errno == EBADF);
    ticktree_stop("all");
}

static void children(void)
{
    ticktree_start("all");
    int parents = create("parent");
    int childs = create("child");
    put(parents, 1);
    if (fork() == 0) {
        put(childs, 10);
        exit(0);
    }
    /* NOLINTBEGIN(clang-analyzer-*): what programs do before they execute another */
    if (vfork() == 0) {
        _exit(dup2(childs, parents) != parents || write(parents, "x", 1) != 1);
    }
    /* NOLINTEND(clang-analyzer-*) */
    for (int status = 0; wait(&status) > 0;) {
        CHECK(status == 0);
    }
    put(parents, 2);
    ticktree_stop("all");
}

/* The parent times nothing, and leaves without results. */
static void timed_child(void)
{
    write_file("parent", 1);
    if (fork() != 0) {
        _exit(wait(NULL) < 0);
    }
    ticktree_start("all");
    write_file("child", 2);
    ticktree_stop("all");
}

static int handlers_file;
static volatile sig_atomic_t signals;

static void write_in_handler(int number)
{
    (void)number;
    signals += write(handlers_file, "x", 1) == 1;
}

/* The signals land in starts, stops and steps, in the tree's growth, and in other writes. */
static void handler(void)
{
    handlers_file = create("handler");
    int own = create("own");
    ticktree_start("all");
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = write_in_handler, .sa_flags = SA_RESTART}, NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 100}, {0, 100}}, NULL);
    long rounds = 0;
    for (; signals < 2000; rounds++) {
        char name[32];
        (void)snprintf(name, sizeof name, "region %ld", rounds % 2000);
        CHECK(ticktree_start(name) == TICKTREE_OK && ticktree_start("inner") == TICKTREE_OK);
        if (rounds % 64 == 0) {
            put(own, 1);
            ticktree_step();
        }
        CHECK(ticktree_stop("inner") == TICKTREE_OK && ticktree_stop(name) == TICKTREE_OK);
    }
    setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);
    ticktree_stop("all");
    printf("%ld\n", rounds);
}

static void *print_lines(void *stream)
{
    for (int i = 0; i < 20000; i++) {
        CHECK(fprintf(stream, "line %d", i) > 0 && putc('\n', stream) != EOF);
    }
    return NULL;
}

static void *print_until_cancelled(void *stream)
{
    ticktree_start("once");
    ticktree_stop("once");
    pthread_cancel(pthread_self());
    print_lines(stream);
    abort();
}

static void threads(void)
{
    ticktree_start("all");
    FILE *cancelled = fopen("cancelled", "w");
    FILE *shared = fopen("shared", "w");
    pthread_t others[3];
    pthread_create(&others[0], NULL, print_until_cancelled, cancelled);
    pthread_create(&others[1], NULL, print_lines, shared);
    pthread_create(&others[2], NULL, print_lines, shared);
    for (int i = 0; i < 3; i++) {
        pthread_join(others[i], NULL);
    }
    CHECK(ftrylockfile(cancelled) == 0);
    funlockfile(cancelled);
    CHECK(fclose(shared) == 0);
    ticktree_stop("all");
}

static void gptl(void)
{
    GPTLinitialize();
    GPTLstart("output");
    write_file("file", 100);
    GPTLstop("output");
    int count = 0;
    CHECK(GPTLget_nregions(0, &count) == 0 && count == 1);
    GPTLpr_file("table");
}

/* Before any constructor has run. */
static void at_the_edges(int argc, char **argv, char **environment)
{
    (void)environment;
    if (argc > 1 && strcmp(argv[1], "edges") == 0) {
        write_file("edges", 1);
    }
}
__attribute__((section(".preinit_array"), used)) static void (*const first)(int, char **,
                                                                            char **) = at_the_edges;

static void edges(void)
{
    write_file("edges", 2);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(void);
    } cases[] = {{"regions", regions},        {"not_files", not_files}, {"descriptors", descriptors},
                 {"errors", errors},          {"children", children},   {"handler", handler},
                 {"threads", threads},        {"gptl", gptl},           {"edges", edges},
                 {"timed_child", timed_child}};
    for (size_t i = 0; argc == 2 && i < sizeof cases / sizeof cases[0]; i++) {
        if (strcmp(argv[1], cases[i].name) == 0) {
            cases[i].run();
            return 0;
        }
    }
    return 2;
}
