!> A channel from the equator to the pole, periodic from west to east, and this rank's part of it.
module grid
  use, intrinsic :: iso_fortran_env, only: real64
  implicit none
  private
  public :: latitude, allocate_fields

  integer, parameter, public :: wp = real64
  integer, parameter, public :: nx = 480, ny = 240
  real(wp), parameter, public :: dx = 40e3_wp ! m
  real(wp), parameter, public :: dt = 240     ! s

  !> This rank's cells. Fields have one more on each side, the halo.
  integer, public :: west, east, south, north

  real(wp), allocatable, public :: depth(:, :)    !< of the layer, in m
  real(wp), allocatable, public :: humidity(:, :) !< in kg/kg
  real(wp), allocatable, public :: u(:, :)        !< in m/s, on a cell's eastern face
  real(wp), allocatable, public :: v(:, :)        !< in m/s, on its northern face

contains

  !> In radians, at the centre of row j.
  pure real(wp) function latitude(j)
    integer, intent(in) :: j

    latitude = asin(1.0_wp) * (j - 0.5_wp) / ny
  end function

  subroutine allocate_fields()
    allocate (depth(west - 1:east + 1, south - 1:north + 1), source=0.0_wp)
    humidity = depth
    u = depth
    v = depth
  end subroutine
end module
