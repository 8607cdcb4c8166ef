/* A run with steps, a second thread, awkward names and mistakes, so that its files use many keys. */
#include <ticktree/ticktree.h>

#include <pthread.h>

static void *time_names(void *unused)
{
    static const char *const names[] = {"a;b", "=1+1", "level 2", "two\nlines", "\"%s\", \xff", "\u6d77"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        ticktree_start(names[i]);
        ticktree_stop(names[i]);
    }
    return unused;
}

int main(void)
{
    ticktree_start("run");
    for (int step = 0; step < 20; step++) {
        ticktree_start("step");
        ticktree_start("step");
        time_names(NULL);
        ticktree_stop("step");
        ticktree_start("never stopped");
        ticktree_stop("step");
        ticktree_step();
    }
    ticktree_stop("never started");
    pthread_t thread;
    return pthread_create(&thread, NULL, time_names, NULL) || pthread_join(thread, NULL);
}
