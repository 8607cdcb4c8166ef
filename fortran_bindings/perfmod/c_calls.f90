!> The C functions behind perf_mod and its fork of GPTL. Not public: it may change in any release.
module ticktree_perfmod_c_calls
  use, intrinsic :: iso_c_binding, only: c_bool, c_char, c_double, c_int, c_long_long, c_size_t
  implicit none

  integer(c_int), parameter :: absent = -huge(0_c_int)

  type, bind(C) :: optional_comm
    integer(c_int) :: is_present = 0, handle = 0
  end type

  type, bind(C) :: print_arguments
    integer(c_int) :: num_outpe = absent, stride_outpe = absent
    integer(c_int) :: single_file = absent, global_stats = absent, output_thispe = absent
  end type

  interface
    subroutine c_init(path, comm, max_threads, log, log_size) bind(C, name="tt_perfmod_init")
      import :: c_char, c_int, c_size_t, optional_comm
      character(kind=c_char), intent(in) :: path(*)
      type(optional_comm), value, intent(in) :: comm
      integer(c_int), value, intent(in) :: max_threads
      character(kind=c_char), intent(out) :: log(*)
      integer(c_size_t), value, intent(in) :: log_size
    end subroutine

    subroutine c_end() bind(C, name="tt_perfmod_finalize")
    end subroutine

    subroutine c_start_event(name, length) bind(C, name="tt_perfmod_start")
      import :: c_char, c_size_t
      character(kind=c_char), intent(in) :: name(*)
      integer(c_size_t), value, intent(in) :: length
    end subroutine

    subroutine c_stop_event(name, length) bind(C, name="tt_perfmod_stop")
      import :: c_char, c_size_t
      character(kind=c_char), intent(in) :: name(*)
      integer(c_size_t), value, intent(in) :: length
    end subroutine

    subroutine c_add(name, length, seconds, calls) bind(C, name="tt_perfmod_add")
      import :: c_char, c_double, c_int, c_size_t
      character(kind=c_char), intent(in) :: name(*)
      integer(c_size_t), value, intent(in) :: length
      real(c_double), value, intent(in) :: seconds
      integer(c_int), value, intent(in) :: calls
    end subroutine

    subroutine c_count_disable() bind(C, name="tt_perfmod_disable")
    end subroutine

    subroutine c_count_enable() bind(C, name="tt_perfmod_enable")
    end subroutine

    subroutine c_adjust_detail(adjustment) bind(C, name="tt_perfmod_adjust_detail")
      import :: c_int
      integer(c_int), value, intent(in) :: adjustment
    end subroutine

    subroutine c_optional_barrier(name, length, comm) bind(C, name="tt_perfmod_barrier")
      import :: c_char, c_size_t, optional_comm
      character(kind=c_char), intent(in) :: name(*)
      integer(c_size_t), value, intent(in) :: length
      type(optional_comm), value, intent(in) :: comm
    end subroutine

    logical(c_bool) function c_is_initialised() bind(C, name="tt_perfmod_is_initialised")
      import :: c_bool
    end function

    logical(c_bool) function c_is_on() bind(C, name="tt_perfmod_is_on")
      import :: c_bool
    end function

    logical(c_bool) function c_has_barriers() bind(C, name="tt_perfmod_has_barriers")
      import :: c_bool
    end function

    logical(c_bool) function c_has_single_file() bind(C, name="tt_perfmod_has_single_file")
      import :: c_bool
    end function

    subroutine c_print(path, comm, arguments) bind(C, name="tt_perfmod_print")
      import :: c_char, optional_comm, print_arguments
      character(kind=c_char), intent(in) :: path(*)
      type(optional_comm), value, intent(in) :: comm
      type(print_arguments), intent(in) :: arguments
    end subroutine

    integer(c_int) function c_prefix_set(prefix, length) bind(C, name="GPTLprefix_setf")
      import :: c_char, c_int
      character(kind=c_char), intent(in) :: prefix(*)
      integer(c_int), value, intent(in) :: length
    end function

    integer(c_int) function c_prefix_unset() bind(C, name="GPTLprefix_unset")
      import :: c_int
    end function

    integer(c_int) function c_startstop_vals(name, length, seconds, calls) &
        bind(C, name="GPTLstartstop_valsf")
      import :: c_char, c_double, c_int
      character(kind=c_char), intent(in) :: name(*)
      integer(c_int), value, intent(in) :: length
      real(c_double), value, intent(in) :: seconds
      integer(c_int), value, intent(in) :: calls
    end function

    integer(c_int) function c_print_mode_query() bind(C, name="GPTLprint_mode_query")
      import :: c_int
    end function

    integer(c_int) function c_print_mode_set(mode) bind(C, name="GPTLprint_mode_set")
      import :: c_int
      integer(c_int), value, intent(in) :: mode
    end function

    integer(c_int) function c_querycounters(name, t, counts) bind(C, name="GPTLquerycounters")
      import :: c_char, c_int, c_long_long
      character(kind=c_char), intent(in) :: name(*)
      integer(c_int), value, intent(in) :: t
      integer(c_long_long), intent(inout) :: counts(*)
    end function

    integer(c_int) function c_get_sizes(size, rss, share, text, datastack) bind(C, name="GPTLget_memusage")
      import :: c_int
      integer(c_int), intent(inout) :: size, rss, share, text, datastack
    end function

    integer(c_int) function c_get_sizes64(size, rss, share, text, datastack) &
        bind(C, name="GPTLget_memusage64")
      import :: c_int, c_long_long
      integer(c_long_long), intent(inout) :: size, rss, share, text, datastack
    end function
  end interface

end module
