!> Makes the timer calls that a file lists, each on its own thread. A line is one of
!>
!>     myThid START|STOP|PRINTALL "name"     as recorded from MITgcm
!>     myThid CONTROL "name" "action"
!>     myThid PASS "milliseconds"            moves the injected clock
!>     myThid BURN "milliseconds"            uses CPU time, and touches new memory
!>     myThid BARRIER ""                     waits for the other threads
!>     myThid PRINTALL_OF "other myThid"
module playback
  use, intrinsic :: iso_fortran_env, only: int8
  use fake_clock
!$ use omp_lib, only: omp_get_thread_num
  implicit none
  private
  public :: play

  integer, parameter :: longest = 17000, skip_status = 77

  type :: timer_call
    integer :: thid
    character(len=:), allocatable :: verb, name, action
  end type

  type(timer_call), allocatable :: calls(:)

  external :: TIMER_START, TIMER_STOP, TIMER_CONTROL, TIMER_PRINTALL

contains

  subroutine play(path)
    character(len=*), intent(in) :: path
    integer :: most_threads, thid, i

    call read_calls(path)
    most_threads = 1
!$  most_threads = huge(0)
    if (maxval(calls%thid) > most_threads) stop skip_status
    !$omp parallel num_threads(maxval(calls%thid)) private(thid, i)
    thid = 1
!$  thid = omp_get_thread_num() + 1
    do i = 1, size(calls)
      if (calls(i)%thid == thid) call make(calls(i))
    end do
    !$omp end parallel
  end subroutine

  subroutine read_calls(path)
    character(len=*), intent(in) :: path
    character(len=longest) :: line, verb, name, action
    integer :: unit, lines, status, i

    open (newunit=unit, file=path, status="old", action="read")
    lines = 0
    do
      read (unit, *, iostat=status)
      if (status /= 0) exit
      lines = lines + 1
    end do
    rewind (unit)
    allocate (calls(lines))
    do i = 1, lines
      read (unit, "(a)") line
      line = trim(line)//' ""'
      read (line, *) calls(i)%thid, verb, name, action
      calls(i)%verb = trim(verb)
      calls(i)%name = trim(name)
      calls(i)%action = trim(action)
    end do
    close (unit)
  end subroutine

  subroutine make(this)
    type(timer_call), intent(in) :: this

    select case (this%verb)
    case ("START")
      call TIMER_START(this%name//repeat(" ", 19), this%thid)
    case ("STOP")
      call TIMER_STOP(this%name, this%thid)
    case ("CONTROL")
      call TIMER_CONTROL(this%name, this%action//" ", "THE_CALLER", this%thid)
    case ("PRINTALL")
      call TIMER_PRINTALL(this%thid)
    case ("PRINTALL_OF")
      call TIMER_PRINTALL(number_in(this%name))
    case ("PASS")
      call pass_ms(number_in(this%name))
    case ("BURN")
      call burn(number_in(this%name))
    case ("BARRIER")
      !$omp barrier
    case default
      error stop "unknown verb"
    end select
  end subroutine

  integer function number_in(text)
    character(len=*), intent(in) :: text

    read (text, *) number_in
  end function

  subroutine burn(milliseconds)
    integer, intent(in) :: milliseconds
    integer(int8), allocatable, volatile :: memory(:)
    real :: begin, now

    allocate (memory(1000000), source=1_int8)
    if (milliseconds == 0) return ! cpu_time would bring the kernel's account up to date
    call cpu_time(begin)
    do
      memory = 0
      call cpu_time(now)
      if (now - begin >= milliseconds / 1000.0) exit
    end do
  end subroutine
end module
