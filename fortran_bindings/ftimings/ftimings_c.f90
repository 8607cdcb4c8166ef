!> Private to module ftimings: lib/dropin/ftimings/timer.h, as Fortran sees it.
module ticktree_ftimings_c
  use, intrinsic :: iso_c_binding, only: c_char, c_double, c_funptr, c_int, c_int64_t, c_null_ptr, c_ptr, c_size_t
  implicit none
  public

  enum, bind(c)
    enumerator :: measure_resident, measure_virtual, measure_high_water, measure_operations, measure_accesses
  end enum

  enum, bind(c)
    enumerator :: column_resident, column_virtual, column_high_water, column_flops, column_flop_rate, &
                  column_accesses, column_bandwidth, column_intensity
  end enum

  type, bind(c) :: ft_timer
    type(c_ptr) :: record = c_null_ptr
    integer(c_int64_t) :: serial = 0
    integer(c_int) :: enabled = 0
    integer(c_int) :: measures = 0
    integer(c_int) :: columns = 0
    integer(c_int) :: bytes_per_access = 8
  end type ft_timer

  type, bind(c) :: ft_path
    type(c_ptr) :: text = c_null_ptr
    integer(c_size_t) :: lengths(6) = 0
    integer(c_int) :: count = 0
  end type ft_path

  abstract interface
    subroutine plain_call(timer) bind(c)
      import
      type(ft_timer), intent(inout) :: timer
    end subroutine plain_call

    function query(timer, path) result(seconds) bind(c)
      import
      type(ft_timer), intent(in) :: timer
      type(ft_path), intent(in) :: path
      real(c_double) :: seconds
    end function query
  end interface

  procedure(plain_call), bind(c, name="ft_timer_stop_innermost") :: ft_timer_stop_innermost
  procedure(plain_call), bind(c, name="ft_timer_sort") :: ft_timer_sort
  procedure(plain_call), bind(c, name="ft_timer_free") :: ft_timer_free
  procedure(plain_call), bind(c, name="ft_timer_finalize") :: ft_timer_finalize
  procedure(query), bind(c, name="ft_timer_get") :: ft_timer_get
  procedure(query), bind(c, name="ft_timer_since") :: ft_timer_since
  procedure(query), bind(c, name="ft_timer_in_entries") :: ft_timer_in_entries

  ! Spelled out one by one: gfortran 12 can lose the value attribute in procedure(...) declarations.
  interface
    subroutine ft_timer_start(timer, name, length) bind(c)
      import
      type(ft_timer), intent(inout) :: timer
      character(kind=c_char), intent(in) :: name(*)
      integer(c_size_t), value, intent(in) :: length
    end subroutine ft_timer_start

    subroutine ft_timer_replace(timer, name, length) bind(c)
      import
      type(ft_timer), intent(inout) :: timer
      character(kind=c_char), intent(in) :: name(*)
      integer(c_size_t), value, intent(in) :: length
    end subroutine ft_timer_replace

    subroutine ft_timer_stop(timer, name, length) bind(c)
      import
      type(ft_timer), intent(inout) :: timer
      character(kind=c_char), intent(in) :: name(*)
      integer(c_size_t), value, intent(in) :: length
    end subroutine ft_timer_stop

    subroutine ft_timer_measure(timer, which, on) bind(c)
      import
      type(ft_timer), intent(inout) :: timer
      integer(c_int), value, intent(in) :: which, on
    end subroutine ft_timer_measure

    subroutine ft_timer_show(timer, which, on) bind(c)
      import
      type(ft_timer), intent(inout) :: timer
      integer(c_int), value, intent(in) :: which, on
    end subroutine ft_timer_show

    subroutine ft_timer_enable(timer, enabled) bind(c)
      import
      type(ft_timer), intent(inout) :: timer
      integer(c_int), value, intent(in) :: enabled
    end subroutine ft_timer_enable

    subroutine ft_timer_print(timer, path, threshold, is_sorted, write_line, unit) bind(c)
      import
      type(ft_timer), intent(in) :: timer
      type(ft_path), intent(in) :: path
      real(c_double), value, intent(in) :: threshold
      integer(c_int), value, intent(in) :: is_sorted, unit
      type(c_funptr), value, intent(in) :: write_line
    end subroutine ft_timer_print
  end interface
end module ticktree_ftimings_c
