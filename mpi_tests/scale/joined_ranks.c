/* joined_ranks [STEP...]: ranks that record, and do these things in order. A step that ends in @RANK is that
 * rank's alone. Rank 0 prints what each of its calls of ticktree_finalize returned. */
#include <ticktree/ticktree_mpi.h>

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

enum {
    MANY_REGIONS = 25000 /* more than a writer's buffer holds */
};

static int rank;

static void record(const char *name)
{
    ticktree_start(name);
    ticktree_stop(name);
}

static void record_many(void)
{
    for (int i = 0; i < MANY_REGIONS; i++) {
        char name[64];
        (void)snprintf(name, sizeof name, "one of very many regions with a long name, number %d", i);
        record(name);
    }
}

static void check_handler(void)
{
    MPI_Errhandler handler = MPI_ERRHANDLER_NULL;
    MPI_File_get_errhandler(MPI_FILE_NULL, &handler);
    if (handler != MPI_ERRORS_ARE_FATAL) {
        MPI_Abort(MPI_COMM_WORLD, 1);
    }
    MPI_Errhandler_free(&handler);
}

static void use_mpi_io(void)
{
    MPI_File file = MPI_FILE_NULL;
    MPI_File_open(MPI_COMM_SELF, "history", MPI_MODE_CREATE | MPI_MODE_WRONLY, MPI_INFO_NULL, &file);
    MPI_File_close(&file);
}

static bool is_step(const char *step, const char *name)
{
    return strncmp(step, name, strlen(name)) == 0;
}

static void take(const char *step)
{
    if (is_step(step, "finalize")) {
        int status = ticktree_finalize();
        if (rank == 0) {
            puts(status == TICKTREE_OK ? "ok" : status == TICKTREE_ERROR_OUTPUT ? "output" : "other");
        }
        check_handler();
    } else if (is_step(step, "many")) {
        record_many();
    } else if (is_step(step, "mpi-io")) {
        use_mpi_io();
    } else if (is_step(step, "limit")) {
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, 1000});
    } else {
        record("work");
    }
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);
    ticktree_init_mpi(MPI_COMM_WORLD);
    for (int call = 0; call <= rank; call++) {
        record("work");
    }
    for (int i = 1; i < argc; i++) {
        const char *only = strchr(argv[i], '@');
        if (!only || strtol(only + 1, NULL, 10) == rank) {
            take(argv[i]);
        }
    }
    MPI_Finalize();
    return 0;
}
