!> The constants of the ftimings interface.
module ftimings_type
  use, intrinsic :: iso_c_binding, only: c_double
  implicit none
  private

  integer, parameter, public :: rk = c_double   !< The kind of all times, which are in seconds
  integer, parameter, public :: name_length = 40  !< The width of a printed label; names may be longer
end module ftimings_type
