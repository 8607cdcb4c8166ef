!> The C functions behind GPTL's Fortran interface. Not public: it may change in any release.
module ticktree_gptl_c_calls
  use, intrinsic :: iso_c_binding, only: c_char, c_double, c_float, c_int, c_long_long, c_null_char, c_size_t
  implicit none

  interface
    integer(c_int) function c_setoption(option, val) bind(C, name="GPTLsetoption")
      import :: c_int
      integer(c_int), value, intent(in) :: option, val
    end function

    integer(c_int) function c_setutr(option) bind(C, name="GPTLsetutr")
      import :: c_int
      integer(c_int), value, intent(in) :: option
    end function

    integer(c_int) function c_initialize() bind(C, name="GPTLinitialize")
      import :: c_int
    end function

    integer(c_int) function c_finalize() bind(C, name="GPTLfinalize")
      import :: c_int
    end function

    integer(c_int) function c_enable() bind(C, name="GPTLenable")
      import :: c_int
    end function

    integer(c_int) function c_disable() bind(C, name="GPTLdisable")
      import :: c_int
    end function

    integer(c_int) function c_reset() bind(C, name="GPTLreset")
      import :: c_int
    end function

    integer(c_int) function c_reset_timer(name) bind(C, name="GPTLreset_timer")
      import :: c_char, c_int
      character(kind=c_char), intent(in) :: name(*)
    end function

    integer(c_int) function c_pr(procid) bind(C, name="GPTLpr")
      import :: c_int
      integer(c_int), value, intent(in) :: procid
    end function

    integer(c_int) function c_pr_file(file) bind(C, name="GPTLpr_file")
      import :: c_char, c_int
      character(kind=c_char), intent(in) :: file(*)
    end function

    integer(c_int) function c_pr_summary_file(fcomm, name) bind(C, name="tt_gptl_summary_fortran")
      import :: c_char, c_int
      integer(c_int), value, intent(in) :: fcomm
      character(kind=c_char), intent(in) :: name(*)
    end function

    integer(c_int) function c_papilibraryinit() bind(C, name="GPTL_PAPIlibraryinit")
      import :: c_int
    end function

    integer(c_int) function c_event_name_to_code(str, code) bind(C, name="GPTLevent_name_to_code")
      import :: c_char, c_int
      character(kind=c_char), intent(in) :: str(*)
      integer(c_int), intent(inout) :: code
    end function

    integer(c_int) function c_event_code_to_name(code, str) bind(C, name="GPTLevent_code_to_name")
      import :: c_char, c_int
      integer(c_int), value, intent(in) :: code
      character(kind=c_char), intent(inout) :: str(*)
    end function

    integer(c_int) function c_start(name, length) bind(C, name="tt_gptl_start_padded")
      import :: c_char, c_int, c_size_t
      character(kind=c_char), intent(in) :: name(*)
      integer(c_size_t), value, intent(in) :: length
    end function

    integer(c_int) function c_stop(name, length) bind(C, name="tt_gptl_stop_padded")
      import :: c_char, c_int, c_size_t
      character(kind=c_char), intent(in) :: name(*)
      integer(c_size_t), value, intent(in) :: length
    end function

    integer(c_int) function c_init_handle(name, handle) bind(C, name="GPTLinit_handle")
      import :: c_char, c_int
      character(kind=c_char), intent(in) :: name(*)
      integer(c_int), intent(inout) :: handle
    end function

    integer(c_int) function c_start_handle(name, length, handle) bind(C, name="tt_gptl_start_handle_padded")
      import :: c_char, c_int, c_size_t
      character(kind=c_char), intent(in) :: name(*)
      integer(c_size_t), value, intent(in) :: length
      integer(c_int), intent(inout) :: handle
    end function

    integer(c_int) function c_stop_handle(name, length, handle) bind(C, name="tt_gptl_stop_handle_padded")
      import :: c_char, c_int, c_size_t
      character(kind=c_char), intent(in) :: name(*)
      integer(c_size_t), value, intent(in) :: length
      integer(c_int), intent(in) :: handle
    end function

    integer(c_int) function c_startstop_val(name, value) bind(C, name="GPTLstartstop_val")
      import :: c_char, c_double, c_int
      character(kind=c_char), intent(in) :: name(*)
      real(c_double), value, intent(in) :: value
    end function

    integer(c_int) function c_barrier(fcomm, name) bind(C, name="tt_gptl_barrier_fortran")
      import :: c_char, c_int
      integer(c_int), value, intent(in) :: fcomm
      character(kind=c_char), intent(in) :: name(*)
    end function

    integer(c_int) function c_stamp(wall, usr, sys) bind(C, name="GPTLstamp")
      import :: c_double, c_int
      real(c_double), intent(inout) :: wall, usr, sys
    end function

    integer(c_int) function c_query(name, t, count, onflg, wallclock, usr, sys, papicounters_out, &
        maxcounters) bind(C, name="GPTLquery")
      import :: c_char, c_double, c_int, c_long_long
      character(kind=c_char), intent(in) :: name(*)
      integer(c_int), value, intent(in) :: t, maxcounters
      integer(c_int), intent(inout) :: count, onflg
      real(c_double), intent(inout) :: wallclock, usr, sys
      integer(c_long_long), intent(inout) :: papicounters_out
    end function

    integer(c_int) function c_get_wallclock(name, t, value) bind(C, name="GPTLget_wallclock")
      import :: c_char, c_double, c_int
      character(kind=c_char), intent(in) :: name(*)
      integer(c_int), value, intent(in) :: t
      real(c_double), intent(inout) :: value
    end function

    integer(c_int) function c_get_wallclock_latest(name, t, value) bind(C, name="GPTLget_wallclock_latest")
      import :: c_char, c_double, c_int
      character(kind=c_char), intent(in) :: name(*)
      integer(c_int), value, intent(in) :: t
      real(c_double), intent(inout) :: value
    end function

    integer(c_int) function c_get_count(name, t, count) bind(C, name="GPTLget_count")
      import :: c_char, c_int
      character(kind=c_char), intent(in) :: name(*)
      integer(c_int), value, intent(in) :: t
      integer(c_int), intent(inout) :: count
    end function

    integer(c_int) function c_get_threadwork(name, maxwork, imbal) bind(C, name="GPTLget_threadwork")
      import :: c_char, c_double, c_int
      character(kind=c_char), intent(in) :: name(*)
      real(c_double), intent(inout) :: maxwork, imbal
    end function

    integer(c_int) function c_get_eventvalue(timername, eventname, t, value) &
        bind(C, name="GPTLget_eventvalue")
      import :: c_char, c_double, c_int
      character(kind=c_char), intent(in) :: timername(*), eventname(*)
      integer(c_int), value, intent(in) :: t
      real(c_double), intent(inout) :: value
    end function

    integer(c_int) function c_get_nregions(t, nregions) bind(C, name="GPTLget_nregions")
      import :: c_int
      integer(c_int), value, intent(in) :: t
      integer(c_int), intent(inout) :: nregions
    end function

    integer(c_int) function c_get_regionname(t, region, name, capacity) bind(C, name="GPTLget_regionname")
      import :: c_char, c_int
      integer(c_int), value, intent(in) :: t, region, capacity
      character(kind=c_char), intent(inout) :: name(*)
    end function

    integer(c_int) function c_get_memusage(rss) bind(C, name="GPTLget_memusage")
      import :: c_float, c_int
      real(c_float), intent(inout) :: rss
    end function

    integer(c_int) function c_get_procsiz(procsiz, rss) bind(C, name="GPTLget_procsiz")
      import :: c_float, c_int
      real(c_float), intent(inout) :: procsiz, rss
    end function

    integer(c_int) function c_print_memusage(str) bind(C, name="GPTLprint_memusage")
      import :: c_char, c_int
      character(kind=c_char), intent(in) :: str(*)
    end function

    integer(c_int) function c_num_errors() bind(C, name="GPTLnum_errors")
      import :: c_int
    end function

    integer(c_int) function c_num_warn() bind(C, name="GPTLnum_warn")
      import :: c_int
    end function

    integer(c_int) function c_option(option) bind(C, name="tt_gptl_option")
      import :: c_int
      integer(c_int), value, intent(in) :: option
    end function

    integer(c_int) function c_set_by_word(key, word) bind(C, name="tt_gptl_set_by_word")
      import :: c_char, c_int
      character(kind=c_char), intent(in) :: key(*), word(*)
    end function

    subroutine c_say_unreadable(path, cause) bind(C, name="tt_gptl_say_unreadable")
      import :: c_char
      character(kind=c_char), intent(in) :: path(*), cause(*)
    end subroutine
  end interface

contains

  !> The text without trailing blanks, and without the char(0) that may end it.
  pure function bare(text)
    character(*), intent(in) :: text
    character(len_trim(text(:index(text//c_null_char, c_null_char) - 1))) :: bare
    bare = text
  end function

  pure function c_string(text)
    character(*), intent(in) :: text
    character(len(bare(text)) + 1) :: c_string
    c_string = bare(text)//c_null_char
  end function

  !> Turns a C string into a Fortran one, in place.
  pure subroutine pad_with_blanks(text)
    character(*), intent(inout) :: text
    text(index(text//c_null_char, c_null_char):) = ''
  end subroutine

end module
