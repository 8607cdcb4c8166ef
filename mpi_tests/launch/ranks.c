/* `ranks MS [LIBRARY]`: rank 1 has that much more work, which the others wait for. It knows nothing of
 * ticktree. */
#include "sampling/spin.h"

#include <dlfcn.h>
#include <mpi.h>
#include <stdlib.h>

enum {
    STEPS = 5
};

SPINNER(everywhere)
SPINNER(convection)

int main(int argc, char **argv)
{
    if (argc > 2 && !dlopen(argv[2], RTLD_NOW)) {
        return 2;
    }
    MPI_Init(&argc, &argv);
    int rank = 0;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    double extra_ms = strtod(argv[1], NULL);
    for (int step = 0; step < STEPS; step++) {
        everywhere(extra_ms / 10 / STEPS);
        convection(rank == 1 ? extra_ms / STEPS : 0);
        MPI_Barrier(MPI_COMM_WORLD);
    }
    return MPI_Finalize();
}
