/* The square root of the ranks are writers. Each takes the parts of a run of consecutive ranks, one at a time
 * through one buffer, so the file system sees few clients and large writes.
 *
 * MPI-IO's collective calls may hang when they fail on some ranks alone. So the writers first make sure that
 * all can open the file, they write independently, and the ranks agree on the outcome after each stage. */
#include "mpi/joined_write.h"

#include "base/file.h"
#include "profile/file_names.h"
#include "profile/joined_file.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    TAG_SIZE = 11, /* apart from the reduction's */
    TAG_TURN,
    TAG_PIECE,
    PIECE_SIZE = 1 << 20,
    BUFFER_SIZE = 4 * PIECE_SIZE,
    LONGEST_PATH_FOR_MPI = 200
};

typedef struct {
    MPI_Comm comm;
    const tt_joining *asked;
    int rank;
    int ranks;
    int writer; /* of this rank's part; the first of its ranks */
    int members;
    int error;      /* the first; after `agree`, the same on all ranks */
    bool is_broken; /* a message has failed, so no more are tried */
    const char *path;
    tt_out head;
    tt_out part;
    char partial[TT_PARTIAL_PATH_SIZE];
    int64_t index_offset;

    /* A writer's. */
    MPI_Comm writers;
    MPI_File file; /* MPI_FILE_NULL where `descriptor` serves */
    int descriptor;
    int64_t *sizes;
    char *index;
    char *buffer;
    int64_t capacity;
    int64_t used;
    int64_t offset; /* in the file, of the buffer */
} joining;

#define COMMUNICATE(job, call) ((job)->is_broken = (job)->is_broken || (call) != MPI_SUCCESS)

static void fail(joining *job, int error)
{
    job->error = job->error ? job->error : error;
}

static int highest(joining *job, int value)
{
    COMMUNICATE(job, PMPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_INT, MPI_MAX, job->comm));
    return value;
}

/* Returns whether all is well on all ranks. */
static bool agree(joining *job)
{
    job->error = highest(job, job->error);
    return !job->error && !job->is_broken;
}

static void check_io(joining *job, int code)
{
    int class = MPI_ERR_IO;
    if (code != MPI_SUCCESS) {
        PMPI_Error_class(code, &class);
        fail(job, class == MPI_ERR_NO_SPACE ? ENOSPC : class == MPI_ERR_QUOTA ? EDQUOT : EIO);
    }
}

static void prepare(tt_arena *arena, void *context)
{
    joining *job = context;
    job->path = tt_joined_file_path(arena, job->asked->folder);
    job->head = tt_out_to_memory(arena);
    job->part = tt_out_to_memory(arena);
    tt_write_joined_head(&job->head, job->asked->profile);
    tt_write_joined_part(&job->part, job->asked->profile);
    if (job->rank == job->writer) {
        job->sizes = TT_NEW(arena, int64_t, job->members);
        job->index = TT_NEW(arena, char, (int64_t)job->members *TT_INDEX_LINE_SIZE);
    }
}

static int create(const char *path)
{
    int descriptor = tt_open(path, O_WRONLY | O_CREAT | O_EXCL);
    return descriptor >= 0 && close(descriptor) == 0 ? 0 : errno;
}

static void create_partial_file(joining *job)
{
    int64_t of_first_rank[] = {tt_unique_number(), (int64_t)job->head.used};
    COMMUNICATE(job, PMPI_Bcast(of_first_rank, 2, MPI_INT64_T, 0, job->comm));
    job->index_offset = of_first_rank[1];
    if (!job->error) {
        fail(job, tt_name_partial(job->partial, job->path, of_first_rank[0]));
    }
    if (job->rank == 0 && !job->error) {
        fail(job, create(job->partial));
    }
}

/* A write past `ulimit -f` would end the program with SIGXFSZ. */
static void check_writer(joining *job, int64_t end)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && (rlim_t)end > limit.rlim_cur) {
        fail(job, EFBIG);
    }
    /* Without O_DSYNC, NFS may widen a write to a whole page, over what another host has written. */
    job->descriptor = tt_open(job->partial, O_WRONLY | O_DSYNC);
    if (job->descriptor < 0) {
        fail(job, errno == ENOENT ? TT_FOLDER_NOT_SHARED : errno);
    }
}

static void find_places(joining *job)
{
    bool is_writer = job->rank == job->writer;
    int64_t total = (int64_t)job->part.used;
    COMMUNICATE(job, PMPI_Comm_split(job->comm, is_writer ? 0 : MPI_UNDEFINED, job->rank, &job->writers));
    if (!is_writer) {
        COMMUNICATE(job, PMPI_Send(&total, 1, MPI_INT64_T, job->writer, TAG_SIZE, job->comm));
        return;
    }
    job->sizes[0] = total;
    for (int i = 1; i < job->members; i++) {
        COMMUNICATE(job, PMPI_Recv(&job->sizes[i], 1, MPI_INT64_T, job->rank + i, TAG_SIZE, job->comm,
                                   MPI_STATUS_IGNORE));
        total += job->sizes[i];
    }
    int64_t end = total;
    COMMUNICATE(job, PMPI_Scan(&total, &end, 1, MPI_INT64_T, MPI_SUM, job->writers));
    end += job->index_offset + (int64_t)job->ranks * TT_INDEX_LINE_SIZE;
    job->offset = end - total;
    job->capacity = tt_min(total, BUFFER_SIZE);
    job->buffer = tt_pages_map((size_t)job->capacity);
    fail(job, job->buffer ? 0 : ENOMEM);
    check_writer(job, end);
}

/* MPI_Finalize may have shut ROMIO down before it calls us, on those ranks that used it, and an open then
 * fails or hangs. Open MPI 4.1 overruns a buffer on a long path, and ROMIO takes what precedes a colon for a
 * file system. */
static bool must_avoid_mpi_io(const joining *job)
{
    return job->asked->is_in_mpi_finalize || strlen(job->partial) > LONGEST_PATH_FOR_MPI ||
           strchr(job->partial, ':');
}

/* Its errors, and later the file's, go to the handler of MPI_FILE_NULL, which the program may have changed.
 */
static void open_file(joining *job)
{
    MPI_Errhandler programs = MPI_ERRHANDLER_NULL;
    PMPI_File_get_errhandler(MPI_FILE_NULL, &programs);
    PMPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_RETURN);
    check_io(job, PMPI_File_open(job->writers, job->partial, MPI_MODE_WRONLY, MPI_INFO_NULL, &job->file));
    PMPI_File_set_errhandler(MPI_FILE_NULL, programs);
    PMPI_Errhandler_free(&programs);
}

/* Open MPI may report a failure only by the count. */
static void write_through_mpi(joining *job, int64_t offset, const char *bytes, int size)
{
    MPI_Status status;
    int written = 0;
    check_io(job, PMPI_File_write_at(job->file, offset, bytes, size, MPI_BYTE, &status));
    if (!job->error) {
        PMPI_Get_count(&status, MPI_BYTE, &written);
    }
    fail(job, written == size ? 0 : EIO);
}

static void write_at(joining *job, int64_t offset, const char *bytes, int64_t size)
{
    if (job->error) {
        return;
    }
    if (job->file == MPI_FILE_NULL) {
        fail(job, tt_write_at(job->descriptor, bytes, size, offset));
    } else {
        write_through_mpi(job, offset, bytes, (int)size);
    }
}

static void flush(joining *job)
{
    write_at(job, job->offset, job->buffer, job->used);
    job->offset += job->used;
    job->used = 0;
}

/* After an error too, since the rank is waiting to send. */
static void take_part(joining *job, int member)
{
    int rank = job->rank + member;
    int64_t size = job->sizes[member];
    tt_put_index_line(job->index + (ptrdiff_t)member * TT_INDEX_LINE_SIZE, rank, job->ranks,
                      (tt_extent){job->offset + job->used, size});
    if (member > 0) {
        COMMUNICATE(job, PMPI_Send(NULL, 0, MPI_BYTE, rank, TAG_TURN, job->comm));
    }
    for (int64_t done = 0; done < size; done += PIECE_SIZE) {
        int piece = (int)tt_min(size - done, PIECE_SIZE);
        if (job->used + piece > job->capacity) {
            flush(job);
        }
        char *room = job->buffer + job->used;
        if (member > 0) {
            COMMUNICATE(job, PMPI_Recv(room, piece, MPI_BYTE, rank, TAG_PIECE, job->comm, MPI_STATUS_IGNORE));
        } else {
            memcpy(room, job->part.bytes + done, (size_t)piece);
        }
        job->used += piece;
    }
}

/* Only when asked, or MPI would have to hold all parts at the writer. */
static void give_part(joining *job)
{
    int64_t size = (int64_t)job->part.used;
    COMMUNICATE(job, PMPI_Recv(NULL, 0, MPI_BYTE, job->writer, TAG_TURN, job->comm, MPI_STATUS_IGNORE));
    for (int64_t done = 0; done < size; done += PIECE_SIZE) {
        int piece = (int)tt_min(size - done, PIECE_SIZE);
        COMMUNICATE(job,
                    PMPI_Send(job->part.bytes + done, piece, MPI_BYTE, job->writer, TAG_PIECE, job->comm));
    }
}

static void write_parts(joining *job)
{
    for (int member = 0; member < job->members; member++) {
        take_part(job, member);
    }
    flush(job);
    write_at(job, job->index_offset + (int64_t)job->rank * TT_INDEX_LINE_SIZE, job->index,
             (int64_t)job->members * TT_INDEX_LINE_SIZE);
    if (job->rank == 0) {
        write_at(job, 0, job->head.bytes, (int64_t)job->head.used);
    }
    if (job->file != MPI_FILE_NULL && !job->is_broken) {
        check_io(job, PMPI_File_close(&job->file));
    }
    if (close(job->descriptor) != 0) {
        fail(job, errno);
    }
    job->descriptor = -1;
}

static bool fill_partial_file(joining *job)
{
    find_places(job);
    if (!agree(job)) {
        return false;
    }
    if (!highest(job, must_avoid_mpi_io(job)) && job->rank == job->writer) {
        open_file(job);
    }
    if (!agree(job)) {
        return false; /* a writer that has the file keeps it: closing is collective */
    }
    if (job->rank == job->writer) {
        write_parts(job);
    } else {
        give_part(job);
    }
    return agree(job);
}

static void write_file(joining *job)
{
    if (!job->asked->profile || !tt_arena_run(job->asked->arena, prepare, job)) {
        fail(job, ENOMEM);
    }
    create_partial_file(job);
    bool is_filled = agree(job) && fill_partial_file(job);
    if (job->rank == 0 && is_filled && rename(job->partial, job->path) != 0) {
        fail(job, errno);
    }
    if (!agree(job) && job->rank == 0) {
        unlink(job->partial);
    }
}

bool tt_write_joined_over(MPI_Comm comm, const tt_joining *asked, int *error)
{
    joining job = {
        .comm = comm, .asked = asked, .writers = MPI_COMM_NULL, .file = MPI_FILE_NULL, .descriptor = -1};
    PMPI_Comm_rank(comm, &job.rank);
    PMPI_Comm_size(comm, &job.ranks);
    int ranks_per_writer = (int)ceil(sqrt(job.ranks));
    job.writer = job.rank - job.rank % ranks_per_writer;
    job.members = (int)tt_min(ranks_per_writer, job.ranks - job.writer);
    if (highest(&job, asked->has_news)) {
        write_file(&job);
    }
    if (job.writers != MPI_COMM_NULL) {
        COMMUNICATE(&job, PMPI_Comm_free(&job.writers));
    }
    if (job.descriptor >= 0) {
        close(job.descriptor);
    }
    tt_pages_unmap(job.buffer, (size_t)job.capacity);
    *error = job.error;
    return !job.is_broken;
}
