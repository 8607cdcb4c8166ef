! Ends by STOP without MPI_Finalize, or with an argument by a fault.
program fortran_ends
  use, intrinsic :: iso_c_binding, only: c_f_pointer, c_null_ptr
  use mpi
  use ticktree
  implicit none
  integer :: ierror
  integer, pointer, volatile :: nowhere

  call MPI_Init(ierror)
  call ticktree_init_mpi(MPI_COMM_WORLD)
  call ticktree_start("work")
  call ticktree_stop("work")
  call MPI_Barrier(MPI_COMM_WORLD, ierror)
  if (command_argument_count() > 0) then
    call c_f_pointer(c_null_ptr, nowhere)
    print *, nowhere + 1
  end if
  stop
end program fortran_ends
