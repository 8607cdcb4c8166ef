/* The bytes that a call sends and receives on this rank. A call with MPI_IN_PLACE counts as the same call
 * without. These are for calls that have succeeded, and read only arguments that MPI deems significant. */
#ifndef TT_PMPI_BYTES_H
#define TT_PMPI_BYTES_H

#include "wrappers/pmpi/arrays.h"

/* One block of data for each peer. Where `counts` or `types` is given, it replaces `count` or `type`. */
typedef struct tt_blocks {
    int64_t count;
    MPI_Datatype type;
    tt_array counts;
    tt_array types;
} tt_blocks;

TT_INLINE int64_t tt_bytes(int64_t count, MPI_Datatype type)
{
    MPI_Count size = 0;
    if (count <= 0 || type == MPI_DATATYPE_NULL || PMPI_Type_size_x(type, &size) != MPI_SUCCESS) {
        return 0;
    }
    return size > 0 ? count * size : 0;
}

/* `root` is never MPI_PROC_NULL, and `block` is the size of one rank's operand. */
int64_t tt_reduce_bytes(MPI_Comm comm, int root, int64_t block);
int64_t tt_exscan_bytes(MPI_Comm comm, int64_t block);

/* A gather or a scatter: each rank has its `own` block, and the root has `all`. */
int64_t tt_fan_bytes(MPI_Comm comm, int root, tt_blocks own, bool in_place, tt_blocks all);

int64_t tt_allgather_bytes(MPI_Comm comm, tt_blocks own, bool in_place, tt_blocks all);
int64_t tt_alltoall_bytes(MPI_Comm comm, tt_blocks sent, bool in_place, tt_blocks received);
int64_t tt_reduce_scatter_bytes(MPI_Comm comm, tt_blocks blocks);
int64_t tt_neighbor_bytes(MPI_Comm comm, tt_blocks sent, tt_blocks received);

#endif
