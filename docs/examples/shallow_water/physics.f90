!> Moist physics, column by column. The sea moistens the air everywhere, but only the warm sea near the
!> equator makes it humid enough to convect, and convection is the costly part.
module physics
  use grid
  use ticktree
  implicit none
  private
  public :: step_physics, humidity_at_sea

  real(wp), parameter :: surface_pressure = 1e5_wp  ! Pa
  real(wp), parameter :: cloud_top_pressure = 4e4_wp
  real(wp), parameter :: critical_humidity = 0.015_wp
  real(wp), parameter :: evaporation_time = 86400   ! s
  real(wp), parameter :: convection_time = 7200     ! s
  real(wp), parameter :: depth_per_rain = 1000      ! m that the latent heat of 1 kg/kg lifts out of the layer
  real(wp), parameter :: latent_heat = 2.5e6_wp     ! J/kg
  real(wp), parameter :: heat_capacity = 1004       ! J/kg/K
  real(wp), parameter :: dry_gas_constant = 287, vapour_gas_constant = 461.5_wp
  integer, parameter :: levels = 8

contains

  !> Gives the depth that convection takes out of each cell.
  subroutine step_physics(lifted)
    real(wp), intent(out) :: lifted(west:, south:)
    integer :: j

    ! The threads take rows in turn, so that they share the tropical ones. Both loops give a thread the same
    ! rows, so it need not wait between them.
    !$omp parallel
    call ticktree_start("evaporation")
    !$omp do schedule(static, 1)
    do j = south, north
      humidity(west:east, j) = humidity(west:east, j) &
                               + dt / evaporation_time * (humidity_at_sea(j) - humidity(west:east, j))
    end do
    !$omp end do nowait
    call ticktree_stop("evaporation")

    !$omp do schedule(static, 1)
    do j = south, north
      call ticktree_start("convection")
      call convect(sea_temperature(j), humidity(west:east, j), lifted(:, j))
      call ticktree_stop("convection")
    end do
    !$omp end do nowait
    !$omp end parallel
  end subroutine

  pure real(wp) function sea_temperature(j)
    integer, intent(in) :: j

    sea_temperature = 272 + 30 * cos(latitude(j))**2
  end function

  pure real(wp) function humidity_at_sea(j)
    integer, intent(in) :: j

    humidity_at_sea = saturation(sea_temperature(j), surface_pressure)
  end function

  !> Clausius-Clapeyron.
  pure real(wp) function saturation(temperature, pressure)
    real(wp), intent(in) :: temperature, pressure

    saturation = 380 / pressure * exp(latent_heat / vapour_gas_constant * (1 / 273.15_wp - 1 / temperature))
  end function

  elemental subroutine convect(temperature, vapour, lifted)
    real(wp), intent(in) :: temperature
    real(wp), intent(inout) :: vapour
    real(wp), intent(out) :: lifted
    real(wp) :: rain

    lifted = 0
    if (vapour <= critical_humidity) return
    rain = dt / convection_time * (vapour - critical_humidity) * condensed_share(temperature, vapour)
    vapour = vapour - rain
    lifted = depth_per_rain * rain
  end subroutine

  !> Lifts a parcel to the cloud top, level by level, and gives the share of its vapour that condenses.
  pure real(wp) function condensed_share(first_temperature, first_vapour)
    real(wp), intent(in) :: first_temperature, first_vapour
    real(wp), parameter :: expansion = (cloud_top_pressure / surface_pressure)**(1.0_wp / levels)
    real(wp), parameter :: cooling = expansion**(dry_gas_constant / heat_capacity)
    real(wp) :: temperature, vapour, pressure, limit, slope, condensed
    integer :: level

    temperature = first_temperature
    vapour = first_vapour
    pressure = surface_pressure
    do level = 1, levels
      pressure = pressure * expansion
      temperature = temperature * cooling
      ! One Newton step towards saturation: what condenses warms the parcel, which then holds more.
      limit = saturation(temperature, pressure)
      slope = limit * latent_heat / (vapour_gas_constant * temperature**2)
      condensed = max(vapour - limit, 0.0_wp) / (1 + latent_heat / heat_capacity * slope)
      vapour = vapour - condensed
      temperature = temperature + latent_heat / heat_capacity * condensed
    end do
    condensed_share = 1 - vapour / first_vapour
  end function
end module
