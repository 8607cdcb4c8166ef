!> A clock that moves only when told to. Each thread has its own time.
module fake_clock
  use, intrinsic :: iso_c_binding, only: c_int64_t
  implicit none
  private
  public :: use_fake_clock, pass_ms

  interface
    !> Call this before anything is recorded.
    subroutine use_fake_clock() bind(C, name="fortran_use_fake_clock")
    end subroutine

    subroutine pass_ns(nanoseconds) bind(C, name="fortran_pass_ns")
      import :: c_int64_t
      integer(c_int64_t), value, intent(in) :: nanoseconds
    end subroutine
  end interface

contains

  subroutine pass_ms(milliseconds)
    integer, intent(in) :: milliseconds

    call pass_ns(milliseconds * 1000000_c_int64_t)
  end subroutine
end module
