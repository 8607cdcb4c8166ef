#include "wrappers/pmpi/bytes.h"

#include "wrappers/pmpi/members.h"

static bool is_inter(MPI_Comm comm)
{
    int inter = 0;
    PMPI_Comm_test_inter(comm, &inter);
    return inter;
}

static int own_rank(MPI_Comm comm)
{
    int rank = 0;
    PMPI_Comm_rank(comm, &rank);
    return rank;
}

/* A root that also has a block of its own, as that of an intercommunicator does not. */
static bool is_contributing_root(MPI_Comm comm, int root)
{
    return root == own_rank(comm) && !is_inter(comm);
}

static int64_t block_bytes(const tt_blocks *blocks, int peer)
{
    int64_t count = blocks->counts.items ? tt_count_at(blocks->counts, peer) : blocks->count;
    if (count <= 0) {
        return 0;
    }
    return tt_bytes(count, blocks->types.items ? tt_type_at(blocks->types, peer) : blocks->type);
}

static int64_t total_bytes(const tt_blocks *blocks, int peers)
{
    int64_t total = 0;
    if (blocks->types.items) {
        for (int peer = 0; peer < peers; peer++) {
            total += block_bytes(blocks, peer);
        }
        return total;
    }
    if (!blocks->counts.items) {
        return tt_bytes(blocks->count * peers, blocks->type);
    }
    for (int peer = 0; peer < peers; peer++) {
        total += tt_count_at(blocks->counts, peer);
    }
    return tt_bytes(total, blocks->type);
}

int64_t tt_reduce_bytes(MPI_Comm comm, int root, int64_t block)
{
    return is_contributing_root(comm, root) ? 2 * block : block;
}

int64_t tt_exscan_bytes(MPI_Comm comm, int64_t block)
{
    return own_rank(comm) == 0 ? block : 2 * block;
}

int64_t tt_allgather_bytes(MPI_Comm comm, tt_blocks own, bool in_place, tt_blocks all)
{
    int64_t own_bytes = in_place ? block_bytes(&all, own_rank(comm)) : block_bytes(&own, 0);
    return own_bytes + total_bytes(&all, tt_peer_count(comm));
}

int64_t tt_fan_bytes(MPI_Comm comm, int root, tt_blocks own, bool in_place, tt_blocks all)
{
    if (root == MPI_ROOT) {
        return total_bytes(&all, tt_peer_count(comm));
    }
    return is_contributing_root(comm, root) ? tt_allgather_bytes(comm, own, in_place, all)
                                            : block_bytes(&own, 0);
}

int64_t tt_alltoall_bytes(MPI_Comm comm, tt_blocks sent, bool in_place, tt_blocks received)
{
    int peers = tt_peer_count(comm);
    int64_t received_bytes = total_bytes(&received, peers);
    return received_bytes + (in_place ? received_bytes : total_bytes(&sent, peers));
}

int64_t tt_reduce_scatter_bytes(MPI_Comm comm, tt_blocks blocks)
{
    int local_size = 0;
    PMPI_Comm_size(comm, &local_size);
    return total_bytes(&blocks, local_size) + block_bytes(&blocks, own_rank(comm));
}

/* A grid has two blocks for each dimension, also at an edge where there is no neighbour. */
static int64_t grid_bytes(MPI_Comm comm, const tt_blocks *sent, const tt_blocks *received)
{
    int dimensions = 0;
    PMPI_Cartdim_get(comm, &dimensions);
    int64_t total = 0;
    for (int dimension = 0; dimension < dimensions; dimension++) {
        int neighbors[2] = {MPI_PROC_NULL, MPI_PROC_NULL};
        PMPI_Cart_shift(comm, dimension, 1, &neighbors[0], &neighbors[1]);
        for (int side = 0; side < 2; side++) {
            int block = 2 * dimension + side;
            if (neighbors[side] != MPI_PROC_NULL) {
                total += block_bytes(sent, block) + block_bytes(received, block);
            }
        }
    }
    return total;
}

int64_t tt_neighbor_bytes(MPI_Comm comm, tt_blocks sent, tt_blocks received)
{
    int topology = MPI_UNDEFINED;
    PMPI_Topo_test(comm, &topology);
    if (topology == MPI_CART) {
        return grid_bytes(comm, &sent, &received);
    }
    int sources = 0;
    int destinations = 0;
    if (topology == MPI_GRAPH) {
        PMPI_Graph_neighbors_count(comm, own_rank(comm), &sources);
        destinations = sources;
    } else if (topology == MPI_DIST_GRAPH) {
        int weighted = 0;
        PMPI_Dist_graph_neighbors_count(comm, &sources, &destinations, &weighted);
    }
    return total_bytes(&sent, destinations) + total_bytes(&received, sources);
}
