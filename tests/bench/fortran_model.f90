!> The model workload from Fortran, for fortran.c.
module fortran_model
  use, intrinsic :: iso_c_binding, only: c_bool, c_char, c_int
  use ticktree
  implicit none
  private
  public :: set_event, run_by_name, run_padded, run_by_handle, run_timers

  type :: event
    character(len=64) :: name
    integer :: length
    logical :: is_start
    type(ticktree_handle) :: handle
  end type

  type(event) :: events(128) ! BENCH_EVENTS

  external :: TIMER_START, TIMER_STOP

contains

  subroutine set_event(position, name, length, is_start) bind(C, name="fortran_set_event")
    integer(c_int), value, intent(in) :: position, length
    character(kind=c_char), intent(in) :: name(length)
    logical(c_bool), value, intent(in) :: is_start

    associate (this => events(position))
      this%name = transfer(name, repeat(" ", length))
      this%length = length
      this%is_start = is_start
      call ticktree_register(this%name, this%handle)
    end associate
  end subroutine

  !> The substrings are passed as literals are: an address and a length.
  subroutine run_by_name() bind(C, name="fortran_run_by_name")
    integer :: i

    do i = 1, size(events)
      if (events(i)%is_start) then
        call ticktree_start(events(i)%name(:events(i)%length))
      else
        call ticktree_stop(events(i)%name(:events(i)%length))
      end if
    end do
  end subroutine

  subroutine run_padded() bind(C, name="fortran_run_padded")
    integer :: i

    do i = 1, size(events)
      if (events(i)%is_start) then
        call ticktree_start(events(i)%name)
      else
        call ticktree_stop(events(i)%name)
      end if
    end do
  end subroutine

  subroutine run_by_handle() bind(C, name="fortran_run_by_handle")
    integer :: i

    do i = 1, size(events)
      if (events(i)%is_start) then
        call ticktree_start_handle(events(i)%handle)
      else
        call ticktree_stop_handle(events(i)%handle)
      end if
    end do
  end subroutine

  subroutine run_timers() bind(C, name="fortran_run_timers")
    integer :: i

    do i = 1, size(events)
      if (events(i)%is_start) then
        call TIMER_START(events(i)%name(:events(i)%length), 1)
      else
        call TIMER_STOP(events(i)%name(:events(i)%length), 1)
      end if
    end do
  end subroutine
end module
