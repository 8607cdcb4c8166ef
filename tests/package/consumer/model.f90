! Knows only MITgcm's timer calls and MPI, so all of ticktree comes from the link line.
program model
  use mpi
  implicit none
  external :: timer_start, timer_stop
  integer :: error

  call mpi_init(error)
  call timer_start("MODEL", 1)
  call mpi_barrier(mpi_comm_world, error)
  call timer_stop("MODEL", 1)
  call mpi_finalize(error)
end program model
