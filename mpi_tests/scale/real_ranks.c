/* The model on real ranks. MPI_Finalize makes the summary. */
#include "model.h"

#include <mpi.h>

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int status = run_model();
    MPI_Finalize();
    return status;
}
