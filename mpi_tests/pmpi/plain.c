/* A program that knows nothing of ticktree. With "abort" it aborts; with "file" it writes one; with
 * "threads" each of its threads reduces on a communicator of its own, and the ranks start them in opposite
 * orders. */
#include <mpi.h>
#include <pthread.h>
#include <string.h>

enum {
    THREADS = 3,
    CALLS = 20
};

typedef struct {
    MPI_Comm comm;
    int count;
} task;

static void *reduce(void *argument)
{
    const task *mine = argument;
    int values[THREADS] = {0};
    for (int i = 0; i < CALLS; i++) {
        MPI_Allreduce(MPI_IN_PLACE, values, mine->count, MPI_INT, MPI_SUM, mine->comm);
    }
    return NULL;
}

static void reduce_on_threads(void)
{
    int rank = 0;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    task tasks[THREADS];
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        tasks[i].count = i + 1;
        MPI_Comm_dup(MPI_COMM_WORLD, &tasks[i].comm);
    }
    for (int i = 0; i < THREADS; i++) {
        pthread_create(&threads[i], NULL, reduce, &tasks[rank == 0 ? i : THREADS - 1 - i]);
    }
    for (int i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
    }
}

static void write_file(void)
{
    MPI_File file;
    MPI_File_open(MPI_COMM_WORLD, "data", MPI_MODE_CREATE | MPI_MODE_WRONLY, MPI_INFO_NULL, &file);
    MPI_File_write_all(file, "x", 1, MPI_CHAR, MPI_STATUS_IGNORE);
    MPI_File_close(&file);
}

int main(int argc, char **argv)
{
    const char *mode = argc > 1 ? argv[1] : "";
    int provided = 0;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_MULTIPLE, &provided);
    MPI_Barrier(MPI_COMM_WORLD);
    if (strcmp(mode, "abort") == 0) {
        MPI_Abort(MPI_COMM_WORLD, 3);
    }
    if (strcmp(mode, "threads") == 0) {
        reduce_on_threads();
    }
    if (strcmp(mode, "file") == 0) {
        write_file();
    }
    MPI_Finalize();
    return 0;
}
