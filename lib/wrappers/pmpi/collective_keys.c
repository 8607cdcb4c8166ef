/* A key is a hash of an object's name and the call's number on it.
 *
 * A duplicate is named after its parent and its place among the parent's duplicates, so threads may use
 * theirs in any order. Any other communicator is named after its members and its place among those with the
 * same members, in order of first use: ranks that differed in that order could deadlock. A window or file is
 * named after the call that made it. */
#include "wrappers/pmpi/collective_keys.h"

#include "base/hash.h"
#include "base/lock.h"
#include "calls/mpi_calls.h"
#include "wrappers/pmpi/destinations.h"
#include "wrappers/pmpi/members.h"
#include "wrappers/pmpi/number_map.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>

enum {
    CACHE_BITS = 6,
    NO_HANDLE = 0
};

/* A communicator's is its attribute. Records are reused and never freed, so a stale one in the cache is
 * harmless. MPI forbids concurrent collectives on one object, so the counts need no lock. */
typedef struct record {
    _Atomic tt_handle handle; /* NO_HANDLE before its first use and after it is freed */
    uint64_t name;
    uint64_t calls;
    uint64_t duplicates;
    int64_t members;
    struct record *next_spare;
} record;

static _Atomic(record *) cache[1 << CACHE_BITS];
static _Atomic int keyval = MPI_KEYVAL_INVALID;

/* Taken inside MPI's callbacks, and therefore never held across an MPI call. */
static tt_lock lock;
static record *spares;
static tt_number_map uses_by_members;
static tt_number_map records_by_handle;

static record *new_record(uint64_t name, int64_t members)
{
    tt_lock_take(&lock);
    record *made = spares;
    spares = made ? made->next_spare : NULL;
    tt_lock_release(&lock);
    int saved_errno = errno;
    made = made ? made : malloc(sizeof *made);
    errno = saved_errno;
    if (made) {
        TT_SET(made->handle, NO_HANDLE);
        made->name = name;
        made->calls = 0;
        made->duplicates = 0;
        made->members = members;
    }
    return made;
}

static void give_handle(record *named, tt_handle handle)
{
    tt_lock_take(&lock);
    TT_SET(named->handle, handle);
    tt_number_map_set(&records_by_handle, handle, (intptr_t)named);
    tt_lock_release(&lock);
}

static void retire(record *spare)
{
    tt_lock_take(&lock);
    tt_number_map_set(&records_by_handle, TT_PEEK(spare->handle), 0);
    TT_SET(spare->handle, NO_HANDLE);
    spare->next_spare = spares;
    spares = spare;
    tt_lock_release(&lock);
}

static int on_duplicate(MPI_Comm comm, int key, void *context, void *value, void *copy, int *is_copied)
{
    (void)comm, (void)key, (void)context;
    record *parent = value;
    record *child = new_record(tt_hash_pair(++parent->duplicates, ~parent->name), parent->members);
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

/* Of threads that race here, one wins. */
static int ensure_keyval(void)
{
    int known = TT_GET(keyval);
    int made = MPI_KEYVAL_INVALID;
    if (known == MPI_KEYVAL_INVALID &&
        PMPI_Comm_create_keyval(on_duplicate, on_free, &made, NULL) == MPI_SUCCESS &&
        !atomic_compare_exchange_strong(&keyval, &known, made)) {
        PMPI_Comm_free_keyval(&made);
    }
    return TT_GET(keyval);
}

static uint64_t name_after_members(MPI_Comm comm)
{
    uint64_t members = tt_hash_members(comm);
    tt_lock_take(&lock);
    int64_t place = tt_number_map_get(&uses_by_members, members) + 1;
    tt_number_map_set(&uses_by_members, members, place);
    tt_lock_release(&lock);
    return tt_hash_pair(members, (uint64_t)place);
}

static record *attribute_of(MPI_Comm comm)
{
    int key = ensure_keyval();
    record *found = NULL;
    int has_one = 0;
    if (key == MPI_KEYVAL_INVALID || PMPI_Comm_get_attr(comm, key, &found, &has_one) != MPI_SUCCESS) {
        return NULL;
    }
    if (has_one) {
        return found;
    }
    record *made = new_record(name_after_members(comm), tt_count_members(comm));
    if (made && PMPI_Comm_set_attr(comm, key, made) != MPI_SUCCESS) {
        retire(made);
        return NULL;
    }
    return made;
}

TT_INLINE _Atomic(record *) *slot_of(tt_handle handle)
{
    return &cache[handle * TT_GOLDEN_RATIO >> (64 - CACHE_BITS)];
}

TT_INLINE record *cached(tt_handle handle)
{
    record *known = TT_GET(*slot_of(handle));
    return TT_LIKELY(known && TT_GET(known->handle) == handle) ? known : NULL;
}

static TT_NOINLINE record *look_up_communicator(MPI_Comm comm)
{
    int saved_errno = errno;
    record *found = attribute_of(comm);
    if (found) {
        give_handle(found, (tt_handle)comm);
        TT_SET(*slot_of((tt_handle)comm), found);
    }
    errno = saved_errno;
    return found;
}

static TT_NOINLINE record *look_up_handle(tt_handle handle)
{
    if (handle == NO_HANDLE) {
        return NULL;
    }
    tt_lock_take(&lock);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the map holds numbers */
    record *found = (record *)(intptr_t)tt_number_map_get(&records_by_handle, handle);
    tt_lock_release(&lock);
    TT_SET(*slot_of(handle), found);
    return found;
}

TT_INLINE uint64_t next_key(record *object)
{
    return tt_collective_key(tt_hash_pair(object->name, ++object->calls), object->members);
}

uint64_t tt_next_collective_key(MPI_Comm comm)
{
    record *known = cached((tt_handle)comm);
    if (TT_UNLIKELY(!known)) {
        known = look_up_communicator(comm);
    }
    return known ? next_key(known) : TT_KEY_NONE;
}

uint64_t tt_key_of_making(MPI_Comm comm, tt_handle made)
{
    uint64_t key = tt_next_collective_key(comm);
    tt_last_key_if_named(made); /* a tool ahead of us may have taken the call that freed its last owner */
    record *named = new_record(key, tt_count_members(comm));
    if (named) {
        give_handle(named, made);
    }
    return key;
}

uint64_t tt_next_key_if_named(tt_handle object)
{
    record *known = cached(object);
    if (TT_UNLIKELY(!known || object == NO_HANDLE)) {
        known = look_up_handle(object);
    }
    return known ? next_key(known) : TT_KEY_BY_PATH;
}

uint64_t tt_last_key_if_named(tt_handle object)
{
    record *known = look_up_handle(object);
    if (!known) {
        return TT_KEY_BY_PATH;
    }
    uint64_t key = next_key(known);
    retire(known);
    return key;
}

static void name_world_and_self(void)
{
    attribute_of(MPI_COMM_WORLD);
    attribute_of(MPI_COMM_SELF); /* not left until MPI_Finalize is deleting its attributes */
}

void tt_name_first_communicators(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (tt_world_exists()) {
        pthread_once(&once, name_world_and_self);
    }
}

void tt_forget_names_if_mpi_has_ended(void)
{
    if (tt_world_exists() || tt_a_session_exists()) {
        return;
    }
    tt_forget_destinations();
    TT_SET(keyval, MPI_KEYVAL_INVALID);
    for (int64_t slot = 0; slot < TT_COUNT_OF(cache); slot++) {
        TT_SET(cache[slot], NULL);
    }
}
