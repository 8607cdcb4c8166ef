/* Spins or sleeps for a while, on one core that three spinning children share.
 * Usage: shares_a_core spin|sleep */
#include <ticktree/ticktree.h>

#include <sched.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    CHILDREN = 3,
    DURATION_US = 600000
};

static long long microseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000LL + now.tv_nsec / 1000;
}

static void spin(void)
{
    for (long long end = microseconds() + DURATION_US; microseconds() < end;) {
    }
}

int main(int argc, char **argv)
{
    cpu_set_t core;
    CPU_ZERO(&core);
    CPU_SET(sched_getcpu(), &core);
    if (argc != 2 || sched_setaffinity(0, sizeof core, &core) != 0) {
        return 2;
    }
    for (int child = 0; child < CHILDREN; child++) {
        if (fork() == 0) {
            spin();
            _exit(0);
        }
    }
    ticktree_start("work");
    if (strcmp(argv[1], "spin") == 0) {
        spin();
    } else {
        usleep(DURATION_US);
    }
    ticktree_stop("work");
    while (wait(NULL) > 0) {
    }
    return 0;
}
