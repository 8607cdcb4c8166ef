!> A moist shallow-water atmosphere with MPI and OpenMP, timed by ticktree.
!>
!>     mpirun -n 2 shallow_water [--balance] [--steps N]
!>
!> Each rank gets a band of latitudes, so the first has the tropics and all their convection, and the others
!> wait for it. With --balance each gets a slice of longitudes instead. The model's result is the same.
program shallow_water
  use, intrinsic :: iso_fortran_env, only: error_unit
  use dynamics
  use grid
  use mpi
  use parallel
  use physics
  use ticktree
  implicit none

  real(wp), allocatable :: lifted(:, :)
  real(wp) :: first_mass
  integer :: rank, ranks, steps, step, provided, error
  logical :: balance

  call MPI_Init_thread(MPI_THREAD_FUNNELED, provided, error)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, error)
  call MPI_Comm_size(MPI_COMM_WORLD, ranks, error)
  call read_arguments()
  call ticktree_init_mpi(MPI_COMM_WORLD)

  call ticktree_start("setup")
  call split_channel(rank, ranks, by_longitude=balance)
  call set_initial_state()
  first_mass = global_sum(depth(west:east, south:north))
  call ticktree_stop("setup")

  do step = 1, steps
    call ticktree_start("step")
    call advance()
    call ticktree_stop("step")
    call ticktree_step()
  end do

  call ticktree_start("output")
  call print_result()
  call ticktree_stop("output")

  call MPI_Finalize(error) ! writes timing/summary.txt

contains

  subroutine advance()
    real(wp) :: subsidence

    call ticktree_start("dynamics")
    call step_dynamics()
    call ticktree_stop("dynamics")

    call ticktree_start("physics")
    call step_physics(lifted)
    call ticktree_stop("physics")

    ! The air that convection lifts out of the layer sinks back evenly, so every rank needs its sum.
    subsidence = global_sum(lifted) / (nx * ny)
    depth(west:east, south:north) = depth(west:east, south:north) - lifted + subsidence
  end subroutine

  !> Air at rest, with a mound in the subtropics that spreads as waves.
  subroutine set_initial_state()
    integer :: i, j

    call allocate_fields()
    allocate (lifted(west:east, south:north))
    do j = south, north
      do i = west, east
        depth(i, j) = 300 + 20 * exp(-((i - nx / 3)**2 + (j - ny / 4)**2) / 300.0_wp)
        humidity(i, j) = 0.9_wp * humidity_at_sea(j)
      end do
    end do
  end subroutine

  subroutine print_result()
    real(wp) :: mass, energy, vapour

    mass = global_sum(depth(west:east, south:north))
    energy = global_sum((u(west:east, south:north)**2 + v(west:east, south:north)**2) / 2)
    vapour = global_sum(humidity(west:east, south:north))
    if (rank /= 0) return
    print "(4(a, i0), 2a)", "shallow_water: ", nx, " x ", ny, " cells, ", steps, " steps, ", ranks, &
      " ranks split by ", trim(merge("longitude", "latitude ", balance))
    print "(a, f15.9, a, es8.1, a)", "  mean depth    ", mass / (nx * ny), " m (mass changed by", &
      abs(mass / first_mass - 1), " of itself)"
    print "(a, f15.9, a)", "  kinetic energy", energy / (nx * ny), " J/kg"
    print "(a, f15.9, a)", "  humidity      ", 1000 * vapour / (nx * ny), " g/kg"
  end subroutine

  subroutine read_arguments()
    character(len=64) :: argument
    integer :: position, status

    balance = .false.
    steps = 160
    position = 1
    do while (position <= command_argument_count())
      call get_command_argument(position, argument)
      select case (argument)
      case ("--balance")
        balance = .true.
      case ("--steps")
        position = position + 1
        call get_command_argument(position, argument)
        read (argument, "(i64)", iostat=status) steps
        if (status /= 0 .or. steps < 1) call refuse("--steps needs a whole number from 1 up")
      case default
        call refuse("unknown argument "//trim(argument))
      end select
      position = position + 1
    end do
    if (ranks > ny) call refuse("there are more ranks than rows")
  end subroutine

  subroutine refuse(problem)
    character(len=*), intent(in) :: problem

    if (rank == 0) then
      write (error_unit, "(a)") "shallow_water: "//problem, "usage: shallow_water [--balance] [--steps N]"
    end if
    call MPI_Finalize(error)
    stop 2
  end subroutine
end program
