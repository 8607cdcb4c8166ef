/* taken_descriptor fork|reuse|share: what a rank may do to the descriptor that ticktree keeps on its claim.
 * It forks a child, which must not have it; puts a file of its own on that number, which ticktree must leave
 * alone; or gives a copy to a child that lives until the claim is gone. */
#include <ticktree/ticktree.h>

#include <fcntl.h>
#include <limits.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static void require(int condition, const char *what)
{
    if (!condition) {
        (void)fprintf(stderr, "taken_descriptor: not true that %s\n", what);
        _exit(1);
    }
}

static int descriptor_of_claim(void)
{
    for (int descriptor = 0; descriptor < 1024; descriptor++) {
        char link[32];
        char target[PATH_MAX] = "";
        (void)snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
        if (readlink(link, target, sizeof target - 1) > 0 && strstr(target, "/.run-")) {
            return descriptor;
        }
    }
    return -1;
}

static void require_in_child(int (*holds)(int), int descriptor, const char *what)
{
    pid_t child = fork();
    if (child == 0) {
        _exit(holds(descriptor) ? 0 : 1);
    }
    int status = 1;
    require(waitpid(child, &status, 0) == child && status == 0, what);
}

static int is_closed(int descriptor)
{
    return fcntl(descriptor, F_GETFD) < 0;
}

static int can_write(int descriptor)
{
    return write(descriptor, "ceded\n", 6) == 6; /* which, in the claim, would send the ranks elsewhere */
}

static void share_with_child(int descriptor)
{
    int copy = dup(descriptor);
    if (fork() != 0) {
        close(copy);
        return;
    }
    struct stat claim = {.st_nlink = 1};
    for (int waited_ms = 0; claim.st_nlink > 0 && waited_ms < 20000; waited_ms++) {
        usleep(1000);
        fstat(copy, &claim);
    }
    require(claim.st_nlink == 0, "the ranks end while a child lives");
    _exit(0);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    ticktree_start("work");
    int descriptor = descriptor_of_claim();
    require(descriptor >= 0, "the claim is open");
    if (strcmp(argv[1], "share") == 0) {
        share_with_child(descriptor);
    }
    int reuses = strcmp(argv[1], "reuse") == 0;
    if (reuses) {
        require(dup2(open("data", O_RDWR | O_CREAT | O_APPEND, 0600), descriptor) >= 0, "data is open");
    }
    require_in_child(reuses ? can_write : is_closed, descriptor, "a child has only the program's files");
    ticktree_stop("work");
    MPI_Finalize();
    require(!reuses || can_write(descriptor), "the data file is still open");
    return 0;
}
