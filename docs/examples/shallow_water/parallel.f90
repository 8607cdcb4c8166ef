!> Shares the channel out among the ranks, and holds all their communication.
module parallel
  use, intrinsic :: iso_fortran_env, only: int64
  use grid
  use mpi
  use ticktree
  implicit none
  private
  public :: split_channel, exchange_halo, global_sum

  integer :: to_west, to_east, to_south, to_north

contains

  !> Gives each rank a band of latitudes or, with `by_longitude`, a slice from the equator to the pole.
  subroutine split_channel(rank, ranks, by_longitude)
    integer, intent(in) :: rank, ranks
    logical, intent(in) :: by_longitude

    if (by_longitude) then
      call take_share(nx, rank, ranks, west, east)
      call take_share(ny, 0, 1, south, north)
    else
      call take_share(nx, 0, 1, west, east)
      call take_share(ny, rank, ranks, south, north)
    end if
    to_west = modulo(rank - 1, ranks)
    to_east = modulo(rank + 1, ranks)
    to_south = merge(rank - 1, MPI_PROC_NULL, south > 1)
    to_north = merge(rank + 1, MPI_PROC_NULL, north < ny)
  end subroutine

  subroutine take_share(cells, part, parts, first, last)
    integer, intent(in) :: cells, part, parts
    integer, intent(out) :: first, last

    first = cells * part / parts + 1
    last = cells * (part + 1) / parts
  end subroutine

  !> The rows go second and include their halo cells, which fills the corners.
  subroutine exchange_halo(field)
    real(wp), intent(inout) :: field(west - 1:, south - 1:)

    call ticktree_start("halo")
    if (east - west + 1 == nx) then
      field(west - 1, :) = field(east, :)
      field(east + 1, :) = field(west, :)
    else
      call shift(field(east, :), to_east, field(west - 1, :), to_west)
      call shift(field(west, :), to_west, field(east + 1, :), to_east)
    end if
    if (north - south + 1 < ny) then
      call shift(field(:, north), to_north, field(:, south - 1), to_south)
      call shift(field(:, south), to_south, field(:, north + 1), to_north)
    end if
    call ticktree_stop("halo")
  end subroutine

  subroutine shift(edge, destination, halo, source)
    real(wp), contiguous, intent(in) :: edge(:)
    real(wp), contiguous, intent(inout) :: halo(:)
    integer, intent(in) :: destination, source
    integer :: error

    call MPI_Sendrecv(edge, size(edge), MPI_DOUBLE_PRECISION, destination, 0, &
                      halo, size(halo), MPI_DOUBLE_PRECISION, source, 0, &
                      MPI_COMM_WORLD, MPI_STATUS_IGNORE, error)
  end subroutine

  !> Adds up all ranks' cells, none negative. Fixed point keeps the sum the same however the channel is split.
  real(wp) function global_sum(cells)
    real(wp), intent(in) :: cells(:, :)
    real(wp), parameter :: resolution = 2.0_wp**(-32)
    integer(int64) :: mine, total
    integer :: error

    call ticktree_start("global sum")
    mine = sum(int(cells / resolution + 0.5_wp, int64))
    call MPI_Allreduce(mine, total, 1, MPI_INTEGER8, MPI_SUM, MPI_COMM_WORLD, error)
    global_sum = real(total, wp) * resolution
    call ticktree_stop("global sum")
  end function
end module
