! MITgcm's timer routines, as external procedures that any Fortran model can call. All are thread-safe.
! Names and actions lose their outer blanks and are upper-cased. myThid counts a rank's threads from 1.

!> The C side of the routines. Not public.
module ticktree_mitgcm_c_calls
  use, intrinsic :: iso_c_binding, only: c_char, c_double, c_int, c_size_t
  implicit none

  abstract interface
    subroutine call_on_timer(name, length, thid) bind(C)
      import :: c_char, c_int, c_size_t
      character(kind=c_char), intent(in) :: name(*)
      integer(c_size_t), value, intent(in) :: length
      integer(c_int), value, intent(in) :: thid
    end subroutine
  end interface

  procedure(call_on_timer), bind(C, name="tt_mitgcm_start") :: tt_mitgcm_start
  procedure(call_on_timer), bind(C, name="tt_mitgcm_stop") :: tt_mitgcm_stop

  interface
    subroutine tt_mitgcm_control(name, name_length, action, action_length, caller, caller_length, thid) bind(C)
      import :: c_char, c_int, c_size_t
      character(kind=c_char), intent(in) :: name(*), action(*), caller(*)
      integer(c_size_t), value, intent(in) :: name_length, action_length, caller_length
      integer(c_int), value, intent(in) :: thid
    end subroutine

    subroutine tt_mitgcm_get_time(user, system, wall) bind(C)
      import :: c_double
      real(c_double), intent(out) :: user, system, wall
    end subroutine
  end interface
end module

!> Starts a timer, unless it is running.
subroutine timer_start(name, myThid)
  use ticktree_mitgcm_c_calls, only: c_size_t, tt_mitgcm_start
  implicit none
  character(len=*), intent(in) :: name
  integer, intent(in) :: myThid

  call tt_mitgcm_start(name, len(name, c_size_t), myThid)
end subroutine

!> Stops a timer, if it is running. An unknown name gets a warning.
subroutine timer_stop(name, myThid)
  use ticktree_mitgcm_c_calls, only: c_size_t, tt_mitgcm_stop
  implicit none
  character(len=*), intent(in) :: name
  integer, intent(in) :: myThid

  call tt_mitgcm_stop(name, len(name, c_size_t), myThid)
end subroutine

!> Does START, STOP or PRINT on one timer; PRINTALL; or INIT, which starts the counters listed in data.papi.
!> Warnings quote `caller`.
subroutine timer_control(name, action, caller, myThid)
  use ticktree_mitgcm_c_calls, only: c_size_t, tt_mitgcm_control
  implicit none
  character(len=*), intent(in) :: name, action, caller
  integer, intent(in) :: myThid

  call tt_mitgcm_control(name, len(name, c_size_t), action, len(action, c_size_t), &
                         caller, len(caller, c_size_t), myThid)
end subroutine

!> Prints the timers of thread myThid, in order of first start. Not collective.
subroutine timer_printall(myThid)
  implicit none
  integer, intent(in) :: myThid
  external :: timer_control

  call timer_control("", "PRINTALL", "TIMER_PRINTALL", myThid)
end subroutine

!> Gives the whole process's CPU times, and Unix time, in seconds.
subroutine timer_get_time(user, system, wall)
  use ticktree_mitgcm_c_calls, only: c_double, tt_mitgcm_get_time
  implicit none
  real(c_double), intent(out) :: user, system, wall

  call tt_mitgcm_get_time(user, system, wall)
end subroutine

!> The position of `name` among the first nTimers of `names`; 0 if it is absent, and -1 if it is blank.
integer function timer_index(name, names, maxTimers, nTimers)
  implicit none
  integer, intent(in) :: maxTimers, nTimers
  character(len=*), intent(in) :: name, names(maxTimers)

  timer_index = -1
  if (name == " ") return
  do timer_index = 1, min(nTimers, maxTimers)
    if (names(timer_index) == name) return
  end do
  timer_index = 0
end function
