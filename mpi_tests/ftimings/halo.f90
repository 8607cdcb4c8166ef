!> Rank 1 has three times the physics, under the injected clock. Two timers cover it, as in ELPA.
program halo
  use fake_clock
  use mpi
  use ftimings
  implicit none

  type(timer_t) :: timer, tuner
  integer :: rank, step, status

  call use_fake_clock()
  call mpi_init(status)
  call mpi_comm_rank(mpi_comm_world, rank, status)
  call timer%enable()
  call tuner%enable()
  do step = 1, 20
    call tuner%start("trial")
    call timer%start("physics")
    call pass_ms(10*(1 + 2*rank))
    call timer%stop("physics")
    call tuner%stop("trial")
    call timer%start("halo")
    call mpi_barrier(mpi_comm_world, status)
    call timer%stop("halo")
  end do
  if (rank == 0) call timer%print()
  call mpi_finalize(status)
end program halo
