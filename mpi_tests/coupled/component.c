/* One component of a coupled job. Each argument is a word, or word=value:
 *
 *   colour=N   ranks of one colour share a communicator   comm       give ticktree that communicator
 *   name=TEXT  name the component by a call               ms=N       work in a step, in the region "work"
 *   late       do both only once the others have          alone      never meet the other components
 *   stay       never end, once all have done their steps */
#include <mpi.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <ticktree/ticktree.h>
#include <ticktree/ticktree_mpi.h>

#ifdef WITHOUT_LIBRARY
#define ticktree_set_option(name, value) (void)0
#define ticktree_init_mpi(comm) (void)(comm)
#define ticktree_start(name) (void)0
#define ticktree_stop(name) (void)0
#define ticktree_step() (void)0
#endif

enum {
    STEPS = 3
};

static char **arguments;

/* Empty for a bare word; null if it is not there. */
static const char *value_of(const char *word)
{
    size_t length = strlen(word);
    for (char **argument = arguments + 1; *argument; argument++) {
        if (strncmp(*argument, word, length) == 0 && strchr("=", (*argument)[length])) {
            return *argument + length + ((*argument)[length] == '=');
        }
    }
    return NULL;
}

static int number_of(const char *word)
{
    return value_of(word) ? (int)strtol(value_of(word), NULL, 10) : 0;
}

static void join(MPI_Comm own)
{
    if (value_of("name")) {
        ticktree_set_option("component", value_of("name"));
    }
    if (value_of("comm")) {
        ticktree_init_mpi(own);
    }
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    arguments = argv;
    MPI_Comm own = MPI_COMM_NULL;
    MPI_Comm_split(MPI_COMM_WORLD, number_of("colour"), 0, &own);
    if (!value_of("late")) {
        join(own);
    }
    MPI_Barrier(MPI_COMM_WORLD);
    if (value_of("late")) {
        join(own);
    }
    for (int step = 0; step < STEPS; step++) {
        if (value_of("ms")) {
            ticktree_start("work");
            usleep(1000 * (useconds_t)number_of("ms"));
            ticktree_stop("work");
        }
        MPI_Barrier(value_of("alone") ? own : MPI_COMM_WORLD);
        if (value_of("ms")) {
            ticktree_step();
        }
    }
    if (value_of("stay")) {
        fputs("staying\n", stdout); /* in one piece, also where MPI has made the stream unbuffered */
        fflush(stdout);
        for (;;) {
            pause();
        }
    }
    return MPI_Finalize();
}
