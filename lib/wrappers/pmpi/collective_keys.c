/* A key is a hash of the communicator's name and the call's number on it.
 *
 * A duplicate is named after its parent and its place among the parent's duplicates, so threads may use
 * theirs in any order. Any other communicator is named after its members and its place among those with the
 * same members, in order of first use: ranks that differed in that order could deadlock. */
#include "wrappers/pmpi/collective_keys.h"

#include "base/hash.h"
#include "base/lock.h"
#include "calls/mpi_calls.h"
#include "wrappers/pmpi/number_map.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>

enum {
    CACHE_BITS = 6,
    HASHED_MEMBERS = 64 /* translating one rank may search the whole world */
};

/* A communicator's attribute. Records are reused and never freed, so a stale one in the cache is harmless.
 * MPI forbids concurrent collectives on one communicator, so the counts need no lock. */
typedef struct record {
    _Atomic(MPI_Comm) comm; /* MPI_COMM_NULL before its first use and after it is freed */
    uint64_t name;
    uint64_t calls;
    uint64_t duplicates;
    struct record *next_spare;
} record;

static _Atomic(record *) cache[1 << CACHE_BITS];
static int keyval = MPI_KEYVAL_INVALID;

/* Taken inside MPI's callbacks, and therefore never held across an MPI call. */
static tt_lock lock;
static record *spares;
static tt_number_map uses_by_members;

static record *new_record(uint64_t name)
{
    tt_lock_take(&lock);
    record *made = spares;
    spares = made ? made->next_spare : NULL;
    tt_lock_release(&lock);
    made = made ? made : malloc(sizeof *made);
    if (made) {
        TT_SET(made->comm, MPI_COMM_NULL);
        made->name = name;
        made->calls = 0;
        made->duplicates = 0;
    }
    return made;
}

static void retire(record *spare)
{
    TT_SET(spare->comm, MPI_COMM_NULL);
    tt_lock_take(&lock);
    spare->next_spare = spares;
    spares = spare;
    tt_lock_release(&lock);
}

static int on_duplicate(MPI_Comm comm, int key, void *context, void *value, void *copy, int *is_copied)
{
    (void)comm, (void)key, (void)context;
    record *parent = value;
    record *child = new_record(tt_hash_pair(++parent->duplicates, ~parent->name));
    *(void **)copy = child;
    *is_copied = child != NULL;
    return MPI_SUCCESS;
}

static int on_free(MPI_Comm comm, int key, void *value, void *context)
{
    (void)comm, (void)key, (void)context;
    retire(value);
    return MPI_SUCCESS;
}

static void create_keyval(void)
{
    PMPI_Comm_create_keyval(on_duplicate, on_free, &keyval, NULL);
}

/* Of the group's size, and the world ranks of members spread over it. */
static uint64_t hash_group(MPI_Comm comm, int (*group_of)(MPI_Comm, MPI_Group *))
{
    MPI_Group group = MPI_GROUP_NULL;
    MPI_Group world = MPI_GROUP_NULL;
    int size = 0;
    group_of(comm, &group);
    PMPI_Comm_group(MPI_COMM_WORLD, &world);
    PMPI_Group_size(group, &size);

    int count = (int)tt_min(size, HASHED_MEMBERS);
    int members[HASHED_MEMBERS] = {0};
    int world_ranks[HASHED_MEMBERS] = {0};
    for (int i = 1; i < count; i++) {
        members[i] = (int)((int64_t)i * (size - 1) / (count - 1));
    }
    PMPI_Group_translate_ranks(group, count, members, world, world_ranks);
    PMPI_Group_free(&group);
    PMPI_Group_free(&world);
    return tt_hash_pair(tt_hash_bytes((const char *)world_ranks, sizeof world_ranks), (uint64_t)size);
}

static uint64_t name_after_members(MPI_Comm comm)
{
    int is_inter = 0;
    PMPI_Comm_test_inter(comm, &is_inter);
    uint64_t members = hash_group(comm, PMPI_Comm_group);
    if (is_inter) {
        members += hash_group(comm, PMPI_Comm_remote_group); /* the same from either side */
    }
    tt_lock_take(&lock);
    int64_t place = tt_number_map_get(&uses_by_members, members) + 1;
    tt_number_map_set(&uses_by_members, members, place);
    tt_lock_release(&lock);
    return tt_hash_pair(members, (uint64_t)place);
}

static record *attribute_of(MPI_Comm comm)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, create_keyval);
    record *found = NULL;
    int has_one = 0;
    if (keyval == MPI_KEYVAL_INVALID || PMPI_Comm_get_attr(comm, keyval, &found, &has_one) != MPI_SUCCESS) {
        return NULL;
    }
    if (has_one) {
        return found;
    }
    record *made = new_record(name_after_members(comm));
    if (made && PMPI_Comm_set_attr(comm, keyval, made) != MPI_SUCCESS) {
        retire(made);
        return NULL;
    }
    return made;
}

static TT_NOINLINE record *look_up(MPI_Comm comm, _Atomic(record *) *slot)
{
    int saved_errno = errno;
    record *found = attribute_of(comm);
    if (found) {
        TT_SET(found->comm, comm);
        TT_SET(*slot, found);
    }
    errno = saved_errno;
    return found;
}

uint64_t tt_next_collective_key(MPI_Comm comm)
{
    _Atomic(record *) *slot = &cache[(uintptr_t)comm * TT_GOLDEN_RATIO >> (64 - CACHE_BITS)];
    record *known = TT_GET(*slot);
    if (TT_UNLIKELY(!known || TT_GET(known->comm) != comm)) {
        known = look_up(comm, slot);
    }
    return known ? tt_hash_pair(known->name, ++known->calls) : TT_KEY_NONE;
}

void tt_name_first_communicators(void)
{
    attribute_of(MPI_COMM_WORLD);
    attribute_of(MPI_COMM_SELF); /* not left until MPI_Finalize is deleting its attributes */
}
