!> A model that is not MITgcm, and only links the library.
!>
!>     mitgcm_player FILE [real]     plays the file's calls, on the injected clock unless told otherwise
!>     mitgcm_player                 prints what TIMER_GET_TIME and TIMER_INDEX give
program player
  use, intrinsic :: iso_fortran_env, only: real64
  use fake_clock
  use playback
  implicit none
  character(len=4096) :: path

  if (command_argument_count() == 0) then
    call print_answers()
  else
    if (command_argument_count() == 1) call use_fake_clock()
    call get_command_argument(1, path)
    call play(trim(path))
  end if

contains

  subroutine print_answers()
    character(len=8), parameter :: names(4) = ["ONE     ", "TWO  B  ", "TWO B   ", "UNUSED  "]
    integer, external :: TIMER_INDEX
    external :: TIMER_GET_TIME
    real(real64) :: user, system, wall
    real :: used

    print *, TIMER_INDEX("ONE", names, 4, 3), TIMER_INDEX("TWO B", names, 4, 3), &
      TIMER_INDEX("UNUSED", names, 4, 3), TIMER_INDEX("ONE", names, 4, 0), TIMER_INDEX(" ", names, 4, 3)
    used = 0
    do while (used < 0.02)
      call cpu_time(used)
    end do
    call TIMER_GET_TIME(user, system, wall)
    print *, user, system, wall
  end subroutine
end program
