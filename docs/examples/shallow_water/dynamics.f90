!> The rotating shallow-water equations with linear momentum, on a C grid, stepped forward and backward.
!>
!> This part is timed as code that comes from MITgcm is, with TIMER_START and TIMER_STOP on each thread.
!> Those need no change: their timers join the same tree as the regions of `use ticktree`.
module dynamics
  use grid
  use parallel, only: exchange_halo
!$ use omp_lib, only: omp_get_thread_num
  implicit none
  private
  public :: step_dynamics

  real(wp), parameter :: gravity = 9.81_wp      ! m/s^2
  real(wp), parameter :: rotation = 7.292e-5_wp ! 1/s
  real(wp), parameter :: drag = 2e-6_wp         ! 1/s

  external :: TIMER_START, TIMER_STOP

contains

  subroutine step_dynamics()
    call exchange_halo(depth)
    call exchange_halo(humidity)
    !$omp parallel
    call accelerate_eastward()
    !$omp end parallel
    call exchange_halo(u)
    !$omp parallel
    call accelerate_northward()
    !$omp end parallel
    call exchange_halo(v)
    call transport()
  end subroutine

  integer function myThid()
    myThid = 1
!$  myThid = omp_get_thread_num() + 1
  end function

  subroutine accelerate_eastward()
    real(wp) :: coriolis, mean_v
    integer :: i, j

    call TIMER_START("MOMENTUM", myThid())
    !$omp do
    do j = south, north
      coriolis = 2 * rotation * sin(latitude(j))
      do i = west, east
        mean_v = (v(i, j) + v(i + 1, j) + v(i, j - 1) + v(i + 1, j - 1)) / 4
        u(i, j) = u(i, j) + dt * (coriolis * mean_v - gravity / dx * (depth(i + 1, j) - depth(i, j)) &
                                  - drag * u(i, j))
      end do
    end do
    !$omp end do nowait
    call TIMER_STOP("MOMENTUM", myThid())
  end subroutine

  !> v stays 0 on the walls, south of row 1 and north of row ny.
  subroutine accelerate_northward()
    real(wp) :: coriolis, mean_u
    integer :: i, j

    call TIMER_START("MOMENTUM", myThid())
    !$omp do
    do j = south, min(north, ny - 1)
      coriolis = 2 * rotation * sin((latitude(j) + latitude(j + 1)) / 2)
      do i = west, east
        mean_u = (u(i, j) + u(i - 1, j) + u(i, j + 1) + u(i - 1, j + 1)) / 4
        v(i, j) = v(i, j) - dt * (coriolis * mean_u + gravity / dx * (depth(i, j + 1) - depth(i, j)) &
                                  + drag * v(i, j))
      end do
    end do
    !$omp end do nowait
    call TIMER_STOP("MOMENTUM", myThid())
  end subroutine

  subroutine transport()
    real(wp), allocatable, save :: new_depth(:, :), new_humidity(:, :)

    if (.not. allocated(new_depth)) then
      new_depth = depth
      new_humidity = humidity
    end if
    !$omp parallel
    call TIMER_START("TRANSPORT", myThid())
    call carry(depth, new_depth)
    call carry(humidity, new_humidity)
    call TIMER_STOP("TRANSPORT", myThid())
    !$omp end parallel
    depth = new_depth
    humidity = new_humidity
  end subroutine

  !> What leaves one cell enters the next, so the field's sum is conserved.
  subroutine carry(old, new)
    real(wp), contiguous, intent(in) :: old(west - 1:, south - 1:)
    real(wp), contiguous, intent(inout) :: new(west - 1:, south - 1:)
    real(wp) :: outflow
    integer :: i, j

    !$omp do
    do j = south, north
      do i = west, east
        outflow = flux(u(i, j), old(i, j), old(i + 1, j)) - flux(u(i - 1, j), old(i - 1, j), old(i, j)) &
                  + flux(v(i, j), old(i, j), old(i, j + 1)) - flux(v(i, j - 1), old(i, j - 1), old(i, j))
        new(i, j) = old(i, j) - dt / dx * outflow
      end do
    end do
    !$omp end do nowait
  end subroutine

  !> Upwind, through the face between two cells.
  pure real(wp) function flux(speed, before, after)
    real(wp), intent(in) :: speed, before, after

    flux = max(speed, 0.0_wp) * before + min(speed, 0.0_wp) * after
  end function
end module
