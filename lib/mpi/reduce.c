/* A tree of point-to-point messages: merges go up, and rank 0's verdict comes down.
 *
 * MPI_Reduce would need all ranks to agree on the call paths first, in a second pass; this carries them with
 * the data. It also survives ranks that called ticktree_finalize unequally often, since each message says
 * whether it is its sender's last. */
#include "mpi/reduce.h"

#include "record/clock.h"

#include <limits.h>
#include <time.h>

enum {
    TAG_HEADER = 1,
    TAG_MERGE,
    TAG_VERDICT,
    GROUP = 4, /* a power of two */
    MOST_CHILDREN = 31 + GROUP,
    SHORTEST_NAP_NS = 100000,
    LONGEST_NAP_NS = 1000000,
    NAPS_IN_A_WAIT = 64 /* so that napping adds little to it */
};

typedef struct {
    int32_t size;
    int32_t is_last;
    int32_t has_departed; /* some of the merge's ranks await no verdict any more */
} header;

typedef struct {
    header head;
    char *bytes; /* null if there was no memory for it, here or at the sender */
    size_t capacity;
} message;

typedef struct {
    MPI_Comm comm;
    const tt_reduction *job;
    message *buffer;
    bool has_departed;
} channel;

static bool receive_bytes(const channel *link, int rank, int tag, void *bytes, int size)
{
    return PMPI_Recv(bytes, size, MPI_BYTE, rank, tag, link->comm, MPI_STATUS_IGNORE) == MPI_SUCCESS;
}

/* Between looks at a rank that may take long. MPI would spin, and slow those at work that share this core. */
static void nap(int64_t waiting_since)
{
    int64_t waited = tt_monotonic_ns() - waiting_since;
    if (waited > SHORTEST_NAP_NS) {
        int64_t length = tt_min(tt_max(waited / NAPS_IN_A_WAIT, SHORTEST_NAP_NS), LONGEST_NAP_NS);
        nanosleep(&(struct timespec){.tv_nsec = length}, NULL);
    }
}

static bool await_request(MPI_Request *request)
{
    int64_t since = tt_monotonic_ns();
    for (int is_done = 0;; nap(since)) {
        if (PMPI_Test(request, &is_done, MPI_STATUS_IGNORE) != MPI_SUCCESS || is_done) {
            return is_done;
        }
    }
}

static bool await_bytes(const channel *link, int rank, int tag, void *bytes, int size)
{
    MPI_Request request;
    return PMPI_Irecv(bytes, size, MPI_BYTE, rank, tag, link->comm, &request) == MPI_SUCCESS &&
           await_request(&request);
}

/* The merge is offered at once, since most MPIs let the parent fetch it while this rank naps. For the others,
 * the header's arrival tells this rank to stay awake. */
static bool send_merge(const channel *link, int parent, const header *head, const char *bytes)
{
    MPI_Request announced;
    MPI_Request offered = MPI_REQUEST_NULL;
    return PMPI_Issend(head, sizeof *head, MPI_BYTE, parent, TAG_HEADER, link->comm, &announced) ==
               MPI_SUCCESS &&
           (!bytes || PMPI_Isend(bytes, head->size, MPI_BYTE, parent, TAG_MERGE, link->comm, &offered) ==
                          MPI_SUCCESS) &&
           await_request(&announced) && PMPI_Wait(&offered, MPI_STATUS_IGNORE) == MPI_SUCCESS;
}

static bool send_verdict(const channel *link, int rank, tt_verdict verdict)
{
    return PMPI_Send(&verdict, sizeof verdict, MPI_BYTE, rank, TAG_VERDICT, link->comm) == MPI_SUCCESS;
}

static void discard(message *received)
{
    tt_pages_unmap(received->bytes, received->capacity);
    *received = (message){0};
}

/* Fresh pages cost more than the merging does, so a rank's messages share a buffer, with room to grow. */
static void prepare(message *buffer, header head)
{
    size_t size = (size_t)tt_max(head.size, 0);
    if (size > buffer->capacity || size == 0) {
        discard(buffer);
        size_t capacity = tt_pages_rounded(size + size / 4);
        buffer->bytes = size > 0 ? tt_pages_map(capacity) : NULL;
        buffer->capacity = buffer->bytes ? capacity : 0;
        tt_pages_prefer_huge(buffer->bytes, buffer->capacity);
    }
    buffer->head = head;
}

static bool receive_merge(const channel *link, int child, message *received)
{
    header incoming;
    if (!await_bytes(link, child, TAG_HEADER, &incoming, sizeof incoming)) {
        return false;
    }
    prepare(received, incoming);
    if (!received->bytes && incoming.size > 0) {
        receive_bytes(link, child, TAG_MERGE, NULL, 0); /* fails as truncated, but frees the sender */
        return true;
    }
    return !received->bytes || receive_bytes(link, child, TAG_MERGE, received->bytes, incoming.size);
}

typedef struct {
    tt_merge *into;
    const tt_merge *from;
} addition;

static void add_merge(tt_arena *arena, void *context)
{
    const addition *sum = context;
    tt_merge_combine(arena, sum->into, sum->from);
}

static void absorb(const tt_reduction *job, const message *received)
{
    addition sum = {*job->merge,
                    received->bytes ? tt_merge_unpack(received->bytes, (size_t)received->head.size) : NULL};
    if (sum.into && sum.from && !tt_arena_run(job->arena, add_merge, &sum)) {
        *job->merge = NULL; /* half combined */
    }
}

static bool collect(channel *link, int child, message *final_merge, bool *awaits_verdict)
{
    if (final_merge->head.is_last) {
        absorb(link->job, final_merge);
        link->has_departed = true;
        return true;
    }
    message *received = link->buffer;
    for (;;) {
        if (!receive_merge(link, child, received)) {
            return false;
        }
        if (received->head.is_last || !link->job->is_last) {
            break;
        }
        /* The child will send a later one. */
        if (!send_verdict(link, child, (tt_verdict){0})) {
            return false;
        }
    }
    absorb(link->job, received);
    *awaits_verdict = true;
    link->has_departed |= received->head.has_departed != 0;
    if (received->head.is_last && !link->job->is_last) {
        *final_merge = *received;
        *received = (message){0};
    }
    return true;
}

static bool report_to_parent(const channel *link, int parent, tt_verdict *verdict)
{
    const tt_merge *merge = *link->job->merge;
    size_t size = merge ? tt_merge_packed_size(merge) : 0;
    message *outgoing = link->buffer;
    prepare(outgoing, (header){.size = size <= INT_MAX ? (int32_t)size : 0});
    header head = {outgoing->bytes ? outgoing->head.size : 0, link->job->is_last, link->has_departed};
    if (outgoing->bytes) {
        tt_merge_pack(merge, outgoing->bytes);
    }
    if (!send_merge(link, parent, &head, outgoing->bytes)) {
        return false;
    }
    discard(outgoing);
    return await_bytes(link, parent, TAG_VERDICT, verdict, sizeof *verdict);
}

typedef struct {
    int parent;
    int children[MOST_CHILDREN];
    int child_count;
} family;

/* A single rank's merge is narrow, and so small. The first rank of each group therefore takes the others' one
 * by one, and only those first ranks form the binomial tree. */
static family family_of(int rank, int ranks)
{
    if (rank % GROUP != 0) {
        return (family){.parent = rank - rank % GROUP};
    }
    int lowest_bit = rank & -rank;
    family own = {.parent = rank - lowest_bit};
    int64_t reach = rank == 0 ? ranks : tt_min(lowest_bit, ranks - rank);
    for (int64_t step = 1; step < reach; step += step < GROUP ? 1 : step) {
        own.children[own.child_count++] = rank + (int)step;
    }
    return own;
}

/* `final_merges` has those of children that reached MPI_Finalize while this rank was in an earlier reduction.
 */
static bool reduce(MPI_Comm comm, const tt_reduction *reduction, message *final_merges, tt_verdict *verdict)
{
    message buffer = {0};
    channel link = {comm, reduction, &buffer, false};
    int rank = 0;
    int ranks = 0;
    if (PMPI_Comm_rank(comm, &rank) != MPI_SUCCESS || PMPI_Comm_size(comm, &ranks) != MPI_SUCCESS) {
        return false;
    }

    family own = family_of(rank, ranks);
    bool awaits_verdict[MOST_CHILDREN] = {false};
    for (int i = 0; i < own.child_count; i++) {
        if (!collect(&link, own.children[i], &final_merges[i], &awaits_verdict[i])) {
            return false;
        }
    }
    if (rank == 0) {
        discard(&buffer);
        *verdict = reduction->conclude(reduction->context);
        verdict->reaches_all = !link.has_departed;
    } else if (!report_to_parent(&link, own.parent, verdict)) {
        return false;
    }
    for (int i = own.child_count - 1; i >= 0; i--) {
        if (awaits_verdict[i] && !send_verdict(&link, own.children[i], *verdict)) {
            return false;
        }
    }
    return true;
}

bool tt_reduce_over(MPI_Comm comm, const tt_reduction *reduction, tt_verdict *verdict)
{
    static message final_merges[MOST_CHILDREN];
    return reduce(comm, reduction, final_merges, verdict);
}

bool tt_reduce_once(MPI_Comm comm, const tt_reduction *reduction, tt_verdict *verdict)
{
    message none[MOST_CHILDREN] = {0};
    return reduce(comm, reduction, none, verdict);
}
