!> The C functions behind the module `ticktree`. Not public: it may change in any release.
module ticktree_c_calls
  use, intrinsic :: iso_c_binding, only: c_char, c_double, c_int, c_int64_t, c_ptr, c_size_t
  implicit none

  interface
    integer(c_int) function c_start(name, length) bind(C, name="tt_start_padded")
      import :: c_char, c_int, c_size_t
      character(kind=c_char), intent(in) :: name(*)
      integer(c_size_t), value, intent(in) :: length
    end function

    integer(c_int) function c_stop(name, length) bind(C, name="tt_stop_padded")
      import :: c_char, c_int, c_size_t
      character(kind=c_char), intent(in) :: name(*)
      integer(c_size_t), value, intent(in) :: length
    end function

    integer(c_int) function c_register(name, handle) bind(C, name="ticktree_register")
      import :: c_char, c_int
      character(kind=c_char), intent(in) :: name(*)
      integer(c_int), intent(out) :: handle
    end function

    integer(c_int) function c_start_handle(handle) bind(C, name="ticktree_start_handle")
      import :: c_int
      integer(c_int), value, intent(in) :: handle
    end function

    integer(c_int) function c_stop_handle(handle) bind(C, name="ticktree_stop_handle")
      import :: c_int
      integer(c_int), value, intent(in) :: handle
    end function

    integer(c_int) function c_add(name, seconds) bind(C, name="ticktree_add")
      import :: c_char, c_double, c_int
      character(kind=c_char), intent(in) :: name(*)
      real(c_double), value, intent(in) :: seconds
    end function

    integer(c_int) function c_step() bind(C, name="ticktree_step")
      import :: c_int
    end function

    integer(c_int) function c_query(name, calls, seconds) bind(C, name="ticktree_query")
      import :: c_char, c_double, c_int, c_int64_t
      character(kind=c_char), intent(in) :: name(*)
      integer(c_int64_t), intent(out) :: calls
      real(c_double), intent(out) :: seconds
    end function

    integer(c_int) function c_reset() bind(C, name="ticktree_reset")
      import :: c_int
    end function

    integer(c_int) function c_disable() bind(C, name="ticktree_disable")
      import :: c_int
    end function

    integer(c_int) function c_enable() bind(C, name="ticktree_enable")
      import :: c_int
    end function

    integer(c_int) function c_set_option(name, value) bind(C, name="ticktree_set_option")
      import :: c_char, c_int
      character(kind=c_char), intent(in) :: name(*), value(*)
    end function

    integer(c_int) function c_label(key, value) bind(C, name="ticktree_label")
      import :: c_char, c_int
      character(kind=c_char), intent(in) :: key(*), value(*)
    end function

    integer(c_int) function c_init_mpi(comm) bind(C, name="tt_init_mpi_fortran")
      import :: c_int
      integer(c_int), value, intent(in) :: comm
    end function

    integer(c_int) function c_finalize() bind(C, name="ticktree_finalize")
      import :: c_int
    end function

    pure type(c_ptr) function c_status_text(status) bind(C, name="ticktree_status_text")
      import :: c_int, c_ptr
      integer(c_int), value, intent(in) :: status
    end function

    pure type(c_ptr) function c_version() bind(C, name="ticktree_version")
      import :: c_ptr
    end function

    pure integer(c_size_t) function c_text_length(text) bind(C, name="strlen")
      import :: c_ptr, c_size_t
      type(c_ptr), value, intent(in) :: text
    end function
  end interface
end module
