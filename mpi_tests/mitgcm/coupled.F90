!> Stands in for MITgcm in a coupled run, round the timers.F that users get. World rank 0 is a coupler with no
!> timers; the other ranks are the model, which plays the calls in the file that the argument names.
program coupled
  use mpi
  use playback
  implicit none
#include "EEPARAMS.h"
#include "EESUPPORT.h"
  character(len=4096) :: path
  character(len=4) :: suffix
  integer :: world_rank, error

  call MPI_Init(error)
  call MPI_Comm_rank(MPI_COMM_WORLD, world_rank, error)
  call MPI_Comm_split(MPI_COMM_WORLD, min(world_rank, 1), world_rank, MPI_COMM_MODEL, error)
  usingMPI = .true.
  if (world_rank > 0) then
    call MPI_Comm_rank(MPI_COMM_MODEL, modelRank, error)
    write (suffix, "(i4.4)") modelRank
    open (newunit=standardMessageUnit, file="STDOUT."//suffix)
    open (newunit=errorMessageUnit, file="STDERR."//suffix)
    call get_command_argument(1, path)
    call play(trim(path))
    call PRINT_MESSAGE("the end", standardMessageUnit, SQUEEZE_RIGHT, 1)
  end if
  call MPI_Finalize(error)
end program

subroutine PRINT_MESSAGE(message, unit, squeeze, myThid)
  implicit none
#include "EEPARAMS.h"
  character(len=*), intent(in) :: message, squeeze
  integer, intent(in) :: unit, myThid

  if (squeeze /= SQUEEZE_RIGHT) error stop "the blocks must keep their indentation"
  write (unit, "(a, i4.4, a, i4.4, 2a)") "(PID.TID ", modelRank, ".", myThid, ") ", trim(message)
end subroutine
