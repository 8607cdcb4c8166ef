! The same calls on two ranks through mpif.h, "use mpi" or "use mpi_f08", which leaves ierror out.
#ifdef USE_MPI_F08
#define HANDLE(kind) type(kind)
#define STATUS
#else
#define HANDLE(kind) integer
#define STATUS , ierror
#endif

program bindings
#if defined(USE_MPI_F08)
  use mpi_f08
#elif defined(USE_MPI)
  use mpi
#endif
  implicit none
#ifdef USE_MPIF
  include 'mpif.h'
#endif
  integer :: rank, other, ierror, which, sent(8), received(8)
  logical :: done
  integer :: counts(2), offsets(2)
  HANDLE(MPI_Request) :: requests(2)
  HANDLE(MPI_Datatype) :: types(2)
  HANDLE(MPI_File) :: file
  HANDLE(MPI_Comm) :: comm

  call MPI_Init(ierror)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank STATUS)
  other = 1 - rank
  sent = rank + 1

  ierror = -1
  call MPI_Barrier(MPI_COMM_WORLD, ierror)
  if (ierror /= MPI_SUCCESS) error stop 'no status'

  call MPI_Pcontrol(0)
  call MPI_Barrier(MPI_COMM_WORLD STATUS)
  call MPI_Pcontrol(1)

  call MPI_Iprobe(other, 99, MPI_COMM_WORLD, done, MPI_STATUS_IGNORE STATUS)
  if (done) error stop 'a message from nowhere'

  call MPI_Sendrecv(sent, 2, MPI_INTEGER, other, 0, received, 8, MPI_INTEGER, other, 0, &
                    MPI_COMM_WORLD, MPI_STATUS_IGNORE STATUS)
  if (received(2) /= other + 1) error stop 'wrong message'

  call MPI_Recv_init(received, 8, MPI_INTEGER, other, 0, MPI_COMM_WORLD, requests(1) STATUS)
  call MPI_Send_init(sent, 3, MPI_INTEGER, other, 0, MPI_COMM_WORLD, requests(2) STATUS)
  call MPI_Startall(2, requests STATUS)
  call MPI_Waitall(2, requests, MPI_STATUSES_IGNORE STATUS)
  call MPI_Request_free(requests(1) STATUS)
  call MPI_Request_free(requests(2) STATUS)

  call MPI_Irecv(received, 8, MPI_INTEGER, other, 0, MPI_COMM_WORLD, requests(2) STATUS)
  call MPI_Send(sent, 1, MPI_INTEGER, other, 0, MPI_COMM_WORLD STATUS)
  call MPI_Waitany(2, requests, which, MPI_STATUS_IGNORE STATUS)

  received = rank + 1
  call MPI_Allgather(MPI_IN_PLACE, 99, MPI_DATATYPE_NULL, received, 2, MPI_INTEGER, MPI_COMM_WORLD STATUS)
  if (any(received(1:4) /= [1, 1, 2, 2])) error stop 'wrong gather'

  counts = 2
  offsets = [0, 16]
  types = MPI_INTEGER
  call MPI_Alltoallw(sent, counts, offsets, types, received, counts, offsets, types, MPI_COMM_WORLD STATUS)

  call MPI_Comm_split(MPI_COMM_WORLD, 0, other, comm STATUS)
  call MPI_File_open(comm, 'fortran-data', MPI_MODE_CREATE + MPI_MODE_WRONLY, MPI_INFO_NULL, &
                     file STATUS)
  call MPI_File_write_at(file, int(4*rank, MPI_OFFSET_KIND), sent, 1, MPI_INTEGER, MPI_STATUS_IGNORE STATUS)
  call MPI_File_close(file STATUS)
  call MPI_Comm_free(comm STATUS)
  call MPI_Finalize(ierror)
end program bindings
