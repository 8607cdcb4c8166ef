/* Who is in a communicator, as a hash that each of its ranks arrives at without communication. Ranks are
 * known by their place in MPI_COMM_WORLD or, where only sessions exist, in a session's process set. */
#ifndef TT_PMPI_MEMBERS_H
#define TT_PMPI_MEMBERS_H

#include "base/compiler.h"

#include <mpi.h>

uint64_t tt_hash_members(MPI_Comm comm);

/* The number of ranks that a message on `comm` can go to. */
int tt_peer_count(MPI_Comm comm);

typedef struct tt_world_place {
    int ranks; /* of the world; 0 if there is none */
    int own_rank;
    int peer; /* or MPI_UNDEFINED */
} tt_world_place;
tt_world_place tt_place_in_world(MPI_Comm comm, int peer);

/* Of both groups, for an intercommunicator. */
int64_t tt_count_members(MPI_Comm comm);

/* Whether MPI_COMM_WORLD and MPI_COMM_SELF may be used. */
bool tt_world_exists(void);

bool tt_a_session_exists(void);

#ifdef TT_MPI_HAS_SESSIONS
void tt_session_has_begun(MPI_Session session);
void tt_session_will_end(MPI_Session session);
#endif

#endif
