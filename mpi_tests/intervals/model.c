/* Three intervals, of 3, 4 and 5 steps, in day-1 to day-3. The arguments are any of:
 *   comm      give MPI_COMM_WORLD
 *   split     give each half of it as a component
 *   reversed  the second half does that first, and so has the top of the folder
 *   in_turn   a half of the ranks goes through its second and third interval before the other does */
#include <ticktree/ticktree_mpi.h>

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

static bool is_among(const char *word, char **words)
{
    while (*words && strcmp(*words, word) != 0) {
        words++;
    }
    return *words != NULL;
}

static int run_interval(int day)
{
    char folder[16];
    (void)snprintf(folder, sizeof folder, "day-%d", day);
    int status = day > 1 ? ticktree_set_option("dir", folder) : TICKTREE_OK;
    for (int step = 0; step < day + 2; step++) {
        status |= ticktree_add("dynamics", 1e-6) | ticktree_step();
    }
    status |= ticktree_finalize();
    return status | ticktree_reset();
}

int main(int argc, char **argv)
{
    int status = ticktree_set_option("dir", "day-1");
    MPI_Init(&argc, &argv);
    int rank = 0;
    int ranks = 0;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    int half = rank >= ranks / 2;
    MPI_Comm own = MPI_COMM_NULL;
    MPI_Comm_split(MPI_COMM_WORLD, is_among("split", argv) && half, 0, &own);
    for (int turn = 0; turn < 2; turn++) {
        bool is_my_turn = is_among("split", argv) ? half == (turn != is_among("reversed", argv)) : turn == 0;
        if (is_my_turn && (is_among("comm", argv) || is_among("split", argv))) {
            status |= ticktree_init_mpi(own);
        }
        MPI_Barrier(MPI_COMM_WORLD);
    }
    ticktree_start("run");
    status |= run_interval(1);
    bool in_turn = is_among("in_turn", argv);
    if (in_turn && half) {
        MPI_Barrier(MPI_COMM_WORLD);
    }
    status |= run_interval(2);
    if (!in_turn) {
        MPI_Barrier(MPI_COMM_WORLD);
    }
    status |= run_interval(3);
    if (in_turn && !half) {
        MPI_Barrier(MPI_COMM_WORLD);
    }
    ticktree_stop("run");
    MPI_Comm_free(&own);
    MPI_Finalize();
    return status;
}
