!> Uses timer_t as programs do. The first argument names the case.
module cases
  use, intrinsic :: iso_c_binding
  use ftimings
  use ftimings_type, only: rk
  implicit none

  interface
    subroutine inject_clock() bind(c)
    end subroutine inject_clock

    subroutine pass_us(microseconds) bind(c)
      import
      integer(c_int64_t), value, intent(in) :: microseconds
    end subroutine pass_us

    subroutine run_on_threads(work) bind(c)
      import
      type(c_funptr), value, intent(in) :: work
    end subroutine run_on_threads

    integer(c_int64_t) function ftimings_microseconds_since_epoch() bind(c)
      import
    end function ftimings_microseconds_since_epoch

    real(c_double) function seconds() bind(c)
      import
    end function seconds
  end interface

  abstract interface
    integer(c_int) function named_call(name) bind(c)
      import
      character(kind=c_char), intent(in) :: name(*)
    end function named_call

    integer(c_int) function bare_call() bind(c)
      import
    end function bare_call
  end interface

  procedure(named_call), bind(c) :: ticktree_start, ticktree_stop
  procedure(bare_call), bind(c) :: ticktree_reset, ticktree_disable, ticktree_enable

  type :: solver
    integer :: order = 0
    type(timer_t) :: timer
  end type solver

  type(timer_t), save :: t

contains

  subroutine pass(microseconds)
    integer, intent(in) :: microseconds
    call pass_us(int(microseconds, c_int64_t))
  end subroutine pass

  subroutine spend(timer, name, microseconds)
    type(timer_t), intent(inout) :: timer
    character(len=*), intent(in) :: name
    integer, intent(in) :: microseconds
    call timer%start(name)
    call pass(microseconds)
    call timer%stop(name)
  end subroutine spend

  subroutine show(label, time)
    character(len=*), intent(in) :: label
    real(rk), intent(in) :: time
    print "(a, ' = ', i0)", label, nint(time*1e6_rk)
  end subroutine show

  subroutine solve()
    integer :: step
    call t%start("solve")
    call spend(t, "setup", 2000)
    do step = 1, 3
      call t%start("step   ")
      call pass(10000)
      call spend(t, "mpi", 5000)
      call t%stop()
    end do
    call spend(t, "tiny", 100)
    call pass(23000)
    call t%stop("solve")
    call pass(900)
  end subroutine solve

  subroutine layout()
    call reach_fast_paths()
    call solve()
    call t%print()
    call t%sort()
    call t%print("solve", threshold=1e-3_rk, is_sorted=.true.)
    call t%print("solve", threshold=3e-2_rk)
  end subroutine layout

  subroutine to_unit()
    integer :: unit
    call spend(t, "a", 5)
    open (newunit=unit, file="table.txt")
    write (unit, "(a)") "before"
    call timer_print(t, name2="a", unit=unit)
    write (unit, "(a)") "after"
    close (unit)
    open (newunit=unit, file="table.txt", action="read")
    call t%print(unit=unit)
  end subroutine to_unit

  subroutine queries()
    call solve()
    call t%start("mpi")
    call spend(t, "mpi", 7)
    call pass(3)
    call show("get", t%get("solve", "step", "mpi"))
    call show("get running", t%get("mpi"))
    call show("get missing", t%get("solve", "Step"))
    call show("since", t%since("mpi"))
    call show("since root", t%since())
    call show("since stopped", t%since("solve"))
    call show("in all", t%in_entries("mpi"))
    call show("in solve", t%in_entries("solve", "mpi"))
    call t%stop()
    call t%start("mpi")
    call pass(1)
    call show("since again", t%since("mpi"))
    call t%stop()
    call t%disable()
    call spend(t, "mpi", 100)
    call t%print()
    call show("disabled", t%get("mpi") + t%in_entries("mpi"))
    if (.not. t%is_enabled()) call t%enable()
    call show("enabled", t%get("mpi"))
  end subroutine queries

  subroutine replacing()
    call t%start("a")
    call spend(t, "x", 1)
    call spend(t, "y", 2)
    call spend(t, "z", 4)
    call t%stop("a")
    call spend(t, "b", 8)
    call t%start("a", replace=.true.)
    call spend(t, "y", 16)
    call spend(t, "x", 32)
    call t%stop("a")
    call t%print()
  end subroutine replacing

  subroutine mistakes()
    integer :: i
    call t%print()
    call show("unused", t%since())
    call t%stop()
    do i = 1, 3
      call t%start("a")
      call t%stop("typo")
      call spend(t, "a", 1)
      call t%start("forgotten")
      call pass(2)
      call t%stop("a")
    end do
    call t%print()
    call t%free()
    call t%print()
  end subroutine mistakes

  subroutine names()
    character(len=*), parameter :: stem = repeat("long_", 8)
    character(len=*), parameter :: umlaut = char(195)//char(164)
    call spend(t, stem//"one", 1)
    call spend(t, stem//"two", 2)
    call t%start(stem//"two")
    call pass(2)
    call t%stop(stem//"2")
    call spend(t, "x"//repeat(umlaut, 45), 8)
    call spend(t, "  ", 16)
    call spend(t, "%s"//new_line("a"), 32)
    call t%print()
    call show("whole", t%get(stem//"two"))
    call show("cut", t%get(stem))
    call show("blank", t%get(""))
  end subroutine names

  subroutine copies()
    type(timer_t) :: b, c, unused
    type(timer_t), allocatable :: clone, many(:)
    type(solver) :: first
    type(solver), allocatable :: second
    integer :: i
    call spend(t, "a", 1)
    call t%start("open")
    call pass(2)
    b = t
    c = t
    unused = t
    clone = t
    deallocate (clone)
    call spend(c, "only in c", 1)
    call c%free()
    call t%stop("open")
    call show("original", t%get("a") + t%in_entries("only in c"))
    call t%start("open")
    call t%free()
    call spend(t, "a", 3)
    call show("original is freed", b%get("a"))
    call b%stop("open")
    call spend(b, "a", 8)
    call show("copy", b%get("a"))
    call show("copy, open", b%get("open"))
    many = [b, b]
    first%timer = b
    second = first
    call first%timer%free()
    call show("element", many(2)%get("a"))
    call show("component", second%timer%get("a"))
    do i = 1, 20
      call use_local_timers()
    end do
    call show("long after", unused%in_entries("a") + unused%in_entries("local"))
  end subroutine copies

  !> The first calls of a process watch for MPI's start, and so never take the fast paths.
  subroutine reach_fast_paths()
    integer :: i
    do i = 1, 20000
      call check(ticktree_start("warm-up"//c_null_char))
      call check(ticktree_stop("warm-up"//c_null_char))
    end do
    call check(ticktree_reset())
  end subroutine reach_fast_paths

  subroutine two_timers()
    type(timer_t) :: other
    integer :: i
    call reach_fast_paths()
    call other%enable()
    do i = 1, 3
      call t%start("a")
      call pass(1)
      call other%start("b")
      call other%start("c")
      call pass(2)
      call t%stop("a")
      call other%stop("a")
      call pass(4)
      call other%stop()
      call spend(t, "b", 8)
      call other%stop("b")
    end do
    call other%start("open at free")
    call other%free()
    call spend(t, "last", 16)
    call t%print()
  end subroutine two_timers

  subroutine beside_native()
    call check(ticktree_start("host"//c_null_char))
    call t%start("entry")
    call check(ticktree_start("inner"//c_null_char))
    call pass(1)
    call check(ticktree_reset())
    call pass(2)
    call check(ticktree_stop("inner"//c_null_char))
    call check(ticktree_disable())
    call spend(t, "paused", 4)
    call check(ticktree_enable())
    call t%stop("entry")
    call check(ticktree_stop("host"//c_null_char))
    call t%print("entry")
  end subroutine beside_native

  subroutine in_recursion()
    integer :: i
    call reach_fast_paths()
    do i = 1, 3
      call check(ticktree_start("a"//c_null_char))
      call check(ticktree_start("b"//c_null_char))
      call spend(t, "entry", 10)
      call check(ticktree_start("a"//c_null_char))
      call pass(1)
      call spend(t, "entry", 10)
      call check(ticktree_stop("a"//c_null_char))
      call check(ticktree_stop("b"//c_null_char))
      call check(ticktree_stop("a"//c_null_char))
    end do
  end subroutine in_recursion

  subroutine check(status)
    integer(c_int), intent(in) :: status
    if (status /= 0) error stop "a call of ticktree failed"
  end subroutine check

  subroutine use_local_timers()
    type(timer_t) :: local
    type(solver) :: holder
    call spend(local, "before enable", 1)
    call local%enable()
    call spend(local, "local", 1)
    holder%timer = local
    call holder%timer%sort()
  end subroutine use_local_timers

  subroutine renew(timer)
    type(timer_t), intent(out) :: timer
    call spend(timer, "before enable", 1)
  end subroutine renew

  subroutine scopes()
    integer :: i
    call use_local_timers()
    call t%measure_virtual_memory(.true.)
    call t%start("scopes")
    do i = 1, 499
      call use_local_timers()
    end do
    call t%stop("scopes")
    call renew(t)
  end subroutine scopes

  subroutine memory()
    integer(c_int8_t), allocatable, volatile :: block(:)
    call t%start("unmeasured")
    call t%measure_allocated_memory(.true.)
    call t%measure_virtual_memory(.true.)
    call t%set_print_options(print_allocated_memory=.true., print_ai=.false.)
    call t%set_print_options(print_virtual_memory=.true.)
    call t%stop()
    call t%start("grow")
    allocate (block(64*1024*1024))
    block = 1
    call t%print()
    call t%measure_allocated_memory(.false.)
    call t%stop()
    deallocate (block)
    call t%set_print_options(print_max_allocated_memory=.true.)
  end subroutine memory

  subroutine sizes()
    character(len=12) :: name
    real(rk) :: total
    integer :: i
    total = 0
    do i = 1, 30000
      write (name, "(i0)") i
      call spend(t, name, 1)
      total = total + t%get(name)
    end do
    call show("siblings", total)
    call t%free()
    do i = 1, 17000
      call t%start("deep")
    end do
    call pass(5)
    do i = 1, 17000
      call t%stop()
    end do
    call show("deep", t%get("deep"))
    call t%start("deep", replace=.true.)
    call t%stop()
  end subroutine sizes

  subroutine clocks()
    print *, ftimings_microseconds_since_epoch(), seconds()
  end subroutine clocks

  recursive function share_timer(unused) result(nothing) bind(c)
    type(c_ptr), value, intent(in) :: unused
    type(c_ptr) :: nothing
    integer :: i
    do i = 1, 2000
      call t%start("outer")
      call t%start("inner")
      call pass_us(1_c_int64_t)
      call t%stop("inner")
      call t%stop()
      if (mod(i, 100) == 0) then
        if (t%in_entries("inner") <= 0) error stop "a thread does not see its own time"
      end if
    end do
    nothing = unused
  end function share_timer

  subroutine pthreads()
    call run_on_threads(c_funloc(share_timer))
    call t%print("outer")
  end subroutine pthreads

  subroutine openmp()
    call t%start("serial")
    !$omp parallel num_threads(4)
    call t%start("parallel")
    call pass_us(1_c_int64_t)
    call t%stop("parallel")
    call t%print("serial", "parallel")
    !$omp end parallel
    call t%stop("serial")
  end subroutine openmp
end module cases

program ftimings_cases
  use cases
  implicit none
  character(len=16) :: which

  call get_command_argument(1, which)
  call inject_clock()
  call t%enable()
  select case (which)
  case ("layout"); call layout()
  case ("to_unit"); call to_unit()
  case ("queries"); call queries()
  case ("replacing"); call replacing()
  case ("mistakes"); call mistakes()
  case ("names"); call names()
  case ("copies"); call copies()
  case ("two_timers"); call two_timers()
  case ("beside_native"); call beside_native()
  case ("in_recursion"); call in_recursion()
  case ("scopes"); call scopes()
  case ("memory"); call memory()
  case ("sizes"); call sizes()
  case ("clocks"); call clocks()
  case ("pthreads"); call pthreads()
  case ("openmp"); call openmp()
  case default; error stop "no such case"
  end select
end program ftimings_cases
