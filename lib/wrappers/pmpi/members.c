#include "wrappers/pmpi/members.h"

#include "base/hash.h"
#include "base/lock.h"

enum {
    HASHED_MEMBERS = 64 /* translating one rank may search the whole world */
};

static _Atomic int session_count;

bool tt_world_exists(void)
{
    int is_initialized = 0;
    int is_finalized = 0;
    PMPI_Initialized(&is_initialized);
    PMPI_Finalized(&is_finalized);
    return is_initialized && !is_finalized;
}

bool tt_a_session_exists(void)
{
    return atomic_load(&session_count) > 0;
}

#ifdef TT_MPI_HAS_SESSIONS
#pragma weak PMPI_Group_from_session_pset /* the program may run on an older MPI of the same ABI */

static tt_lock lock;
static bool has_first_session;
static MPI_Session first_session;

void tt_session_has_begun(MPI_Session session)
{
    tt_lock_take(&lock);
    if (!has_first_session) {
        has_first_session = true;
        first_session = session;
    }
    atomic_fetch_add(&session_count, 1);
    tt_lock_release(&lock);
}

void tt_session_will_end(MPI_Session session)
{
    tt_lock_take(&lock);
    has_first_session = has_first_session && session != first_session;
    atomic_fetch_sub(&session_count, tt_a_session_exists());
    tt_lock_release(&lock);
}

static bool get_sessions_world(MPI_Group *world)
{
    tt_lock_take(&lock);
    bool is_found = has_first_session && PMPI_Group_from_session_pset &&
                    PMPI_Group_from_session_pset(first_session, "mpi://WORLD", world) == MPI_SUCCESS;
    tt_lock_release(&lock);
    return is_found;
}
#else
static bool get_sessions_world(MPI_Group *world)
{
    (void)world;
    return false;
}
#endif

static bool get_world(MPI_Group *world)
{
    return tt_world_exists() ? PMPI_Comm_group(MPI_COMM_WORLD, world) == MPI_SUCCESS
                             : get_sessions_world(world);
}

/* Of the group's size, and the world ranks of members spread over it. */
static uint64_t hash_group(MPI_Comm comm, int (*group_of)(MPI_Comm, MPI_Group *))
{
    MPI_Group group = MPI_GROUP_NULL;
    int size = 0;
    group_of(comm, &group);
    PMPI_Group_size(group, &size);

    int count = (int)tt_min(size, HASHED_MEMBERS);
    int members[HASHED_MEMBERS] = {0};
    int world_ranks[HASHED_MEMBERS] = {0};
    for (int i = 1; i < count; i++) {
        members[i] = (int)((int64_t)i * (size - 1) / (count - 1));
    }
    MPI_Group world = MPI_GROUP_NULL;
    if (get_world(&world)) {
        PMPI_Group_translate_ranks(group, count, members, world, world_ranks);
        PMPI_Group_free(&world);
    }
    PMPI_Group_free(&group);
    return tt_hash_pair(tt_hash_bytes((const char *)world_ranks, sizeof world_ranks), (uint64_t)size);
}

int64_t tt_count_members(MPI_Comm comm)
{
    int is_inter = 0;
    int local = 0;
    int remote = 0;
    PMPI_Comm_test_inter(comm, &is_inter);
    PMPI_Comm_size(comm, &local);
    if (is_inter) {
        PMPI_Comm_remote_size(comm, &remote);
    }
    return (int64_t)local + remote;
}

uint64_t tt_hash_members(MPI_Comm comm)
{
    int is_inter = 0;
    PMPI_Comm_test_inter(comm, &is_inter);
    uint64_t local = hash_group(comm, PMPI_Comm_group);
    return is_inter ? local + hash_group(comm, PMPI_Comm_remote_group) : local; /* alike from either side */
}

int tt_peer_count(MPI_Comm comm)
{
    int is_inter = 0;
    int count = 0;
    PMPI_Comm_test_inter(comm, &is_inter);
    (is_inter ? PMPI_Comm_remote_size : PMPI_Comm_size)(comm, &count);
    return count;
}

tt_world_place tt_place_in_world(MPI_Comm comm, int peer)
{
    tt_world_place place = {0, 0, MPI_UNDEFINED};
    MPI_Group world = MPI_GROUP_NULL;
    if (!get_world(&world)) {
        return place;
    }
    int is_inter = 0;
    MPI_Group peers = MPI_GROUP_NULL;
    PMPI_Comm_test_inter(comm, &is_inter);
    (is_inter ? PMPI_Comm_remote_group : PMPI_Comm_group)(comm, &peers);
    PMPI_Group_size(world, &place.ranks);
    PMPI_Group_rank(world, &place.own_rank);
    PMPI_Group_translate_ranks(peers, 1, &peer, world, &place.peer);
    PMPI_Group_free(&peers);
    PMPI_Group_free(&world);
    return place;
}
