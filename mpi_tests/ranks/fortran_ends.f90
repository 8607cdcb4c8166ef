! Ends by STOP without MPI_Finalize, or as its argument says.
program fortran_ends
  use, intrinsic :: iso_c_binding, only: c_f_pointer, c_null_ptr
  use mpi
  use ticktree
  implicit none
  interface
    subroutine gnu_abort() bind(c, name="_gfortran_abort") ! the extension ABORT, which -std=f2008 hides
    end subroutine gnu_abort
  end interface
  integer :: ierror
  character(16) :: way
  integer, pointer, volatile :: nowhere

  call MPI_Init(ierror)
  call ticktree_init_mpi(MPI_COMM_WORLD)
  call ticktree_start("work")
  call ticktree_stop("work")
  call MPI_Barrier(MPI_COMM_WORLD, ierror)
  call get_command_argument(1, way)
  if (way == "abort") call gnu_abort()
  if (way == "mpi_error") call MPI_Send([0], 1, MPI_INTEGER, 99, 0, MPI_COMM_WORLD, ierror)
  if (way == "fault") then
    call c_f_pointer(c_null_ptr, nowhere)
    print *, nowhere + 1
  end if
  stop
end program fortran_ends
