/* The model on SimGrid's ranks, each of which is a copy of this module with its own variables.
 * Rank 0 prints what ticktree_finalize cost, as JSON. The linker's --wrap shows us what the library does. */
#include "model.h"

#include <ticktree/ticktree_mpi.h>

#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

static double mapped_bytes;

/* In the end, each is the most of any rank. */
static struct {
    double begin;
    double end;
    double memory;
    double message;
    double receives;
} most;

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker chooses these names
__typeof__(mmap) __real_mmap, __wrap_mmap;
__typeof__(munmap) __real_munmap, __wrap_munmap;
__typeof__(PMPI_Recv) __real_PMPI_Recv, __wrap_PMPI_Recv;
__typeof__(PMPI_Comm_set_attr) __wrap_PMPI_Comm_set_attr;
__typeof__(PMPI_Test) __wrap_PMPI_Test;
__typeof__(PMPI_File_open) __wrap_PMPI_File_open;
__typeof__(PMPI_File_write_at) __wrap_PMPI_File_write_at;
__typeof__(PMPI_File_close) __wrap_PMPI_File_close;
__typeof__(PMPI_File_get_errhandler) __wrap_PMPI_File_get_errhandler;
__typeof__(PMPI_File_set_errhandler) __wrap_PMPI_File_set_errhandler;
int __wrap_gethostname(char *name, size_t size);

/* The library takes all its memory from mmap. */
void *__wrap_mmap(void *address, size_t size, int protection, int flags, int descriptor, off_t offset)
{
    if (protection == PROT_NONE) {
        return MAP_FAILED; /* address space that is only set aside, and no memory */
    }
    mapped_bytes += (double)size;
    most.memory = mapped_bytes > most.memory ? mapped_bytes : most.memory;
    return __real_mmap(address, size, protection, flags, descriptor, offset);
}

int __wrap_munmap(void *address, size_t size)
{
    mapped_bytes -= (double)size;
    return __real_munmap(address, size);
}

int __wrap_PMPI_Recv(void *bytes, int size, MPI_Datatype type, int rank, int tag, MPI_Comm comm,
                     MPI_Status *status)
{
    most.receives++;
    most.message = size > most.message ? size : most.message;
    return __real_PMPI_Recv(bytes, size, type, rank, tag, comm, status);
}

/* A simulated rank must not nap in real time. */
int __wrap_PMPI_Test(MPI_Request *request, int *is_done, MPI_Status *status)
{
    *is_done = 1;
    return PMPI_Wait(request, status);
}

/* Leaves out the hook in MPI_Finalize: SimGrid, unlike the standard, has shut MPI down before it calls that.
 */
int __wrap_PMPI_Comm_set_attr(MPI_Comm comm, int key, void *value)
{
    (void)comm;
    (void)key;
    (void)value;
    return MPI_SUCCESS;
}

/* SimGrid's own files hold no data. */
static int real_file;

int __wrap_PMPI_File_open(MPI_Comm comm, const char *path, int mode, MPI_Info info, MPI_File *file)
{
    (void)mode;
    (void)info;
    *file = (MPI_File)&real_file;
    real_file = open(path, O_WRONLY);
    return real_file < 0 ? MPI_ERR_IO : PMPI_Barrier(comm);
}

int __wrap_PMPI_File_write_at(MPI_File file, MPI_Offset offset, const void *bytes, int size,
                              MPI_Datatype type, MPI_Status *status)
{
    (void)file;
    return PMPI_Status_set_elements(status, type, (int)pwrite(real_file, bytes, (size_t)size, offset));
}

int __wrap_PMPI_File_close(MPI_File *file)
{
    (void)file;
    return close(real_file) == 0 ? MPI_SUCCESS : MPI_ERR_IO;
}

int __wrap_PMPI_File_get_errhandler(MPI_File file, MPI_Errhandler *handler)
{
    (void)file;
    return PMPI_Comm_get_errhandler(MPI_COMM_WORLD, handler);
}

int __wrap_PMPI_File_set_errhandler(MPI_File file, MPI_Errhandler handler)
{
    (void)file;
    (void)handler;
    return MPI_SUCCESS;
}

int __wrap_gethostname(char *name, size_t size)
{
    char simulated[MPI_MAX_PROCESSOR_NAME] = "";
    int length = 0;
    MPI_Get_processor_name(simulated, &length);
    return snprintf(name, size, "%s", simulated) < 0;
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int status = run_model();
    most.begin = MPI_Wtime();
    status |= ticktree_finalize();
    most.end = MPI_Wtime();

    int rank = 0;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    __typeof__(most) own = most;
    MPI_Reduce(&own, &most, sizeof most / sizeof(double), MPI_DOUBLE, MPI_MAX, 0, MPI_COMM_WORLD);
    if (rank == 0) {
        printf("{\"seconds\": %.9f, \"memory\": %.0f, \"message\": %.0f, \"receives\": %.0f}\n",
               most.end - most.begin, most.memory, most.message, most.receives);
    }
    MPI_Finalize();
    return status;
}
