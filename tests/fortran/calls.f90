!> Uses the module `ticktree` in the way that its argument names. test_module.py checks the results.
program calls
  use, intrinsic :: iso_fortran_env, only: int64, real64
  use fake_clock
  use ticktree
  implicit none
  character(len=32) :: scenario

  call use_fake_clock()
  call get_command_argument(1, scenario)
  select case (scenario)
  case ("names")
    call use_names()
  case ("statuses")
    call print_statuses()
  case ("controls")
    call use_controls()
  case ("threads")
    call use_threads()
  case ("texts")
    call print_texts()
  case default
    error stop "unknown scenario"
  end select

contains

  subroutine time(name, milliseconds)
    character(len=*), intent(in) :: name
    integer, intent(in) :: milliseconds

    call ticktree_start(name)
    call pass_ms(milliseconds)
    call ticktree_stop(trim(name))
  end subroutine

  subroutine use_names()
    character(len=100) :: padded
    type(ticktree_handle) :: handle
    integer :: i

    call ticktree_start("run")
    do i = 1, 2
      write (padded, "(a, i0)") "tracer ", i
      call time(padded, i)
    end do
    call time(" Leading blank", 3)
    padded = "halo exchange"
    call time(padded(1:4), 4)

    padded = "halo"
    call ticktree_register(padded, handle)
    call ticktree_start_handle(handle)
    call pass_ms(5)
    call ticktree_stop("halo")
    call ticktree_start("halo   ")
    call pass_ms(6)
    call ticktree_stop_handle(handle)
    call ticktree_add(padded, 0.007_real64)
    call pass_ms(7)
    call ticktree_stop("run")
  end subroutine

  subroutine print_statuses()
    type(ticktree_handle) :: never_registered, handle
    integer :: status

    call ticktree_start("open", status)
    print *, "start", status
    call ticktree_stop("open", status)
    print *, "stop", status
    call ticktree_stop("open", status)
    print *, "stray_stop", status
    call ticktree_start("", status)
    print *, "empty_name", status
    call ticktree_start("   ", status)
    print *, "blank_name", status
    call ticktree_start(repeat("x", TICKTREE_MAX_NAME + 1), status)
    print *, "long_name", status
    call ticktree_stop(repeat("x", TICKTREE_MAX_NAME + 1))
    call ticktree_start_handle(never_registered, status)
    print *, "unregistered_start", status
    call ticktree_stop_handle(never_registered, status)
    print *, "unregistered_stop", status
    call ticktree_register(" ", handle, status)
    print *, "blank_registration", status
    call ticktree_add("negative", -1.0_real64, status)
    print *, "negative_time", status
    call ticktree_query("unknown", status=status)
    print *, "unknown_query", status
    call ticktree_set_option("no such option", "1", status)
    print *, "unknown_option", status
    call ticktree_init_mpi(0, status)
    print *, "communicator_without_mpi", status
  end subroutine

  subroutine use_controls()
    character(len=20), parameter :: option = "dir", folder = "chosen"
    integer(int64) :: count
    real(real64) :: seconds
    integer :: step, status
    logical :: written

    call ticktree_set_option(option, folder)
    call ticktree_label(option, folder)
    call time("forgotten", 1)
    call ticktree_reset()
    do step = 1, 4
      if (step == 3) call ticktree_disable()
      call time("work", 250)
      call ticktree_enable()
      call ticktree_step()
    end do
    call ticktree_query("work  ", count, seconds)
    call ticktree_finalize(status)
    inquire (file="chosen/summary.json", exist=written)
    print *, count, seconds, status, written
    call time("late", 1)
  end subroutine

  subroutine use_threads()
    type(ticktree_handle) :: handle
    integer :: i

    call ticktree_register("by handle", handle)
    call ticktree_start("loop")
    !$omp parallel do num_threads(4)
    do i = 1, 4000
      call time("by name  ", 1)
      call ticktree_start_handle(handle)
      call ticktree_stop_handle(handle)
    end do
    call ticktree_stop("loop")
  end subroutine

  subroutine print_texts()
    print "(3a)", "[", ticktree_version(), "]"
    print "(3a)", "[", ticktree_status_text(TICKTREE_OK), "]"
    print "(3a)", "[", ticktree_status_text(TICKTREE_ERROR_MPI), "]"
  end subroutine
end program
