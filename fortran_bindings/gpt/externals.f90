! The functions of gpt.h, as the externals that Fortran programs link against.

integer function t_setoptionf(option, val)
  use, intrinsic :: iso_c_binding, only: c_int
  implicit none
  integer, intent(in) :: option, val
  interface
    integer(c_int) function c_setoption(option, val) bind(C, name="t_setoption")
      import :: c_int
      integer(c_int), value, intent(in) :: option, val
    end function
  end interface
  t_setoptionf = c_setoption(option, val)
end function

integer function t_initializef()
  use, intrinsic :: iso_c_binding, only: c_int
  implicit none
  interface
    integer(c_int) function c_initialize() bind(C, name="t_initialize")
      import :: c_int
    end function
  end interface
  t_initializef = c_initialize()
end function

integer function t_startf(name)
  use, intrinsic :: iso_c_binding, only: c_char, c_int, c_size_t
  implicit none
  character(*), intent(in) :: name
  interface
    integer(c_int) function c_start(name, length) bind(C, name="tt_gpt_start_padded")
      import :: c_char, c_int, c_size_t
      character(kind=c_char), intent(in) :: name(*)
      integer(c_size_t), value, intent(in) :: length
    end function
  end interface
  t_startf = c_start(name, len(name, c_size_t))
end function

integer function t_stopf(name)
  use, intrinsic :: iso_c_binding, only: c_char, c_int, c_size_t
  implicit none
  character(*), intent(in) :: name
  interface
    integer(c_int) function c_stop(name, length) bind(C, name="tt_gpt_stop_padded")
      import :: c_char, c_int, c_size_t
      character(kind=c_char), intent(in) :: name(*)
      integer(c_size_t), value, intent(in) :: length
    end function
  end interface
  t_stopf = c_stop(name, len(name, c_size_t))
end function

integer function t_stampf(wall, usr, sys)
  use, intrinsic :: iso_c_binding, only: c_double, c_int
  implicit none
  double precision, intent(out) :: wall, usr, sys
  interface
    integer(c_int) function c_stamp(wall, usr, sys) bind(C, name="t_stamp")
      import :: c_double, c_int
      real(c_double), intent(out) :: wall, usr, sys
    end function
  end interface
  t_stampf = c_stamp(wall, usr, sys)
end function

integer function t_resetf()
  use, intrinsic :: iso_c_binding, only: c_int
  implicit none
  interface
    integer(c_int) function c_reset() bind(C, name="t_reset")
      import :: c_int
    end function
  end interface
  t_resetf = c_reset()
end function

integer function t_prf(procid)
  use, intrinsic :: iso_c_binding, only: c_int
  implicit none
  integer, intent(in) :: procid
  interface
    integer(c_int) function c_pr(procid) bind(C, name="t_pr")
      import :: c_int
      integer(c_int), value, intent(in) :: procid
    end function
  end interface
  t_prf = c_pr(procid)
end function
