!> A batch of the model workload on a timer_t, for ftimings.c.
module bench_ftimings
  use, intrinsic :: iso_c_binding, only: c_bool, c_char, c_f_pointer, c_int, c_ptr
  use ftimings, only: timer_t
  implicit none
  private
  public :: bench_ftimings_run

  type, bind(c) :: bench_event
    type(c_ptr) :: name
    integer(c_int) :: length, index
    logical(c_bool) :: is_start
  end type bench_event

  type(timer_t), save :: timer

contains

  subroutine bench_ftimings_run(events, count, passes) bind(c)
    integer(c_int), value, intent(in) :: count, passes
    type(bench_event), intent(in) :: events(count)
    character(kind=c_char), pointer :: letters(:)
    character(len=64) :: names(count)
    integer :: pass, i

    do i = 1, count
      call c_f_pointer(events(i)%name, letters, [events(i)%length])
      names(i) = transfer([letters, spread(" ", 1, len(names))], names(i))
    end do
    call timer%enable()
    do pass = 1, passes
      do i = 1, count
        if (events(i)%is_start) then
          call timer%start(names(i) (:events(i)%length))
        else
          call timer%stop(names(i) (:events(i)%length))
        end if
      end do
    end do
  end subroutine bench_ftimings_run
end module bench_ftimings
