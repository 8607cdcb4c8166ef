!> Gives ticktree a communicator that numbers the ranks backwards. World rank r adds r + 1 seconds of work.
program communicator
  use, intrinsic :: iso_fortran_env, only: real64
  use ticktree
#if defined(WITH_F08_MODULE)
  use mpi_f08
  implicit none
  type(MPI_Comm) :: backwards
#elif defined(WITH_F90_MODULE)
  use mpi
  implicit none
  integer :: backwards
#else
  implicit none
  include "mpif.h"
  integer :: backwards
#endif
  integer :: rank, status, error

  call ticktree_start("run")
  call MPI_Init(error)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, error)
  call MPI_Comm_split(MPI_COMM_WORLD, 0, -rank, backwards, error)

  call ticktree_init_mpi(MPI_COMM_NULL, status)
  if (status /= TICKTREE_ERROR_ARGUMENT) error stop "a null communicator was not refused"
  call ticktree_init_mpi(backwards, status)
  if (status /= TICKTREE_OK) error stop "the communicator was refused"
  call MPI_Comm_free(backwards, error)

  call ticktree_add("work", real(rank + 1, real64))
  call ticktree_stop("run")
  call MPI_Finalize(error)
end program
