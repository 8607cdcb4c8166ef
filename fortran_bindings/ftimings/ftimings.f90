!> The ftimings interface, over ticktree.
!>
!>     type(timer_t) :: timer
!>     call timer%enable()
!>     call timer%start("solve")
!>     call timer%stop("solve")
!>     call timer%print()
!>
!> No call is collective, and none ends the program: a mistake gets a message on standard error.
!> Threads may share a timer for start, stop, print and the queries; OpenMP workers record nothing.
!> The other calls need the timer to themselves.
module ftimings
  use, intrinsic :: iso_c_binding, only: c_char, c_funloc, c_int, c_loc, c_size_t
  use, intrinsic :: iso_fortran_env, only: output_unit
  use ftimings_type, only: rk
  use ticktree_ftimings_c
  implicit none
  private

  public :: timer_enable, timer_disable, timer_is_enabled, timer_start, timer_stop, timer_free, timer_print, &
            timer_get, timer_since, timer_in_entries, timer_sort, timer_set_print_options, &
            timer_measure_allocated_memory, timer_measure_virtual_memory, timer_measure_max_allocated_memory, &
            timer_measure_flops, timer_measure_memory_bandwidth

  !> An independent tree of timed entries. It needs no set-up, and starts disabled.
  !> A copy shows the original's entries until its own first start, stop or sort; from then on it is apart.
  !> (A defined assignment would break programs that assign to an unallocated timer, or to a type with one.)
  type, public :: timer_t
    private
    type(ft_timer) :: state
  contains
    procedure :: enable => timer_enable
    procedure :: disable => timer_disable
    procedure :: is_enabled => timer_is_enabled
    procedure :: start => timer_start
    procedure :: stop => timer_stop
    procedure :: free => timer_free
    procedure :: print => timer_print
    procedure :: get => timer_get
    procedure :: since => timer_since
    procedure :: in_entries => timer_in_entries
    procedure :: sort => timer_sort
    procedure :: set_print_options => timer_set_print_options
    procedure :: measure_allocated_memory => timer_measure_allocated_memory
    procedure :: measure_virtual_memory => timer_measure_virtual_memory
    procedure :: measure_max_allocated_memory => timer_measure_max_allocated_memory
    procedure :: measure_flops => timer_measure_flops
    procedure :: measure_memory_bandwidth => timer_measure_memory_bandwidth
    final :: finalize_timer
  end type timer_t

  type :: name_list
    type(ft_path) :: path
    character(kind=c_char), allocatable :: text(:)
  end type name_list

contains

  subroutine timer_enable(self)
    class(timer_t), intent(inout) :: self
    call ft_timer_enable(self%state, 1_c_int)
  end subroutine timer_enable

  !> While disabled, start, stop and print do nothing, and get and in_entries give 0. The entries are kept.
  subroutine timer_disable(self)
    class(timer_t), intent(inout) :: self
    call ft_timer_enable(self%state, 0_c_int)
  end subroutine timer_disable

  pure logical function timer_is_enabled(self)
    class(timer_t), intent(in) :: self
    timer_is_enabled = self%state%enabled /= 0
  end function timer_is_enabled

  !> Enters a child of the current entry. With `replace`, its time, count and children are dropped first.
  subroutine timer_start(self, name, replace)
    class(timer_t), intent(inout) :: self
    character(len=*), intent(in) :: name
    logical, intent(in), optional :: replace
    if (is_true(replace)) then
      call ft_timer_replace(self%state, name, len(name, c_size_t))
    else
      call ft_timer_start(self%state, name, len(name, c_size_t))
    end if
  end subroutine timer_start

  !> Leaves the innermost running entry of that name, or the current one.
  subroutine timer_stop(self, name)
    class(timer_t), intent(inout) :: self
    character(len=*), intent(in), optional :: name
    if (present(name)) then
      call ft_timer_stop(self%state, name, len(name, c_size_t))
    else
      call ft_timer_stop_innermost(self%state)
    end if
  end subroutine timer_stop

  !> Drops the entries, and keeps the settings. What was recorded stays in ticktree's own results.
  subroutine timer_free(self)
    class(timer_t), intent(inout) :: self
    call ft_timer_free(self%state)
  end subroutine timer_free

  !> Prints the entry at a path, and all under it. Children of less than `threshold` seconds share one row.
  !> `is_sorted` places that row and (own) by their time; it is for use after sort.
  subroutine timer_print(self, name1, name2, name3, name4, threshold, is_sorted, unit)
    class(timer_t), intent(in) :: self
    character(len=*), intent(in), optional :: name1, name2, name3, name4
    real(rk), intent(in), optional :: threshold
    logical, intent(in), optional :: is_sorted
    integer, intent(in), optional :: unit
    type(name_list), target :: names
    real(rk) :: least
    integer(c_int) :: destination

    least = 0
    if (present(threshold)) least = threshold
    destination = output_unit
    if (present(unit)) destination = int(unit, c_int)
    call list_names(names, name1, name2, name3, name4)
    call ft_timer_print(self%state, names%path, least, as_int(is_true(is_sorted)), c_funloc(write_line), destination)
  end subroutine timer_print

  !> The seconds of the stopped entry at a path; 0, with a message, if it is running or missing.
  real(rk) function timer_get(self, name1, name2, name3, name4, name5, name6)
    class(timer_t), intent(in) :: self
    character(len=*), intent(in), optional :: name1, name2, name3, name4, name5, name6
    type(name_list), target :: names
    call list_names(names, name1, name2, name3, name4, name5, name6)
    timer_get = ft_timer_get(self%state, names%path)
  end function timer_get

  !> The seconds so far of the running entry at a path; 0, with a message, if it is stopped or missing.
  real(rk) function timer_since(self, name1, name2, name3, name4)
    class(timer_t), intent(in) :: self
    character(len=*), intent(in), optional :: name1, name2, name3, name4
    type(name_list), target :: names
    call list_names(names, name1, name2, name3, name4)
    timer_since = ft_timer_since(self%state, names%path)
  end function timer_since

  !> The seconds of the outermost entries with the last name given, at any depth under the path before it.
  real(rk) function timer_in_entries(self, name1, name2, name3, name4)
    class(timer_t), intent(in) :: self
    character(len=*), intent(in) :: name1
    character(len=*), intent(in), optional :: name2, name3, name4
    type(name_list), target :: names
    call list_names(names, name1, name2, name3, name4)
    timer_in_entries = ft_timer_in_entries(self%state, names%path)
  end function timer_in_entries

  !> Orders all siblings by falling time, for good.
  subroutine timer_sort(self)
    class(timer_t), intent(inout) :: self
    call ft_timer_sort(self%state)
  end subroutine timer_sort

  !> Chooses the optional columns. An absent argument changes nothing.
  subroutine timer_set_print_options(self, print_allocated_memory, print_virtual_memory, &
                                     print_max_allocated_memory, print_flop_count, print_flop_rate, print_ldst, &
                                     print_memory_bandwidth, print_ai, bytes_per_ldst)
    class(timer_t), intent(inout) :: self
    logical, intent(in), optional :: print_allocated_memory, print_virtual_memory, print_max_allocated_memory, &
                                     print_flop_count, print_flop_rate, print_ldst, print_memory_bandwidth, print_ai
    integer, intent(in), optional :: bytes_per_ldst

    call show(column_resident, print_allocated_memory)
    call show(column_virtual, print_virtual_memory)
    call show(column_high_water, print_max_allocated_memory)
    call show(column_flops, print_flop_count)
    call show(column_flop_rate, print_flop_rate)
    call show(column_accesses, print_ldst)
    call show(column_bandwidth, print_memory_bandwidth)
    call show(column_intensity, print_ai)
    if (present(bytes_per_ldst)) self%state%bytes_per_access = int(bytes_per_ldst, c_int)
  contains
    subroutine show(column, shown)
      integer(c_int), intent(in) :: column
      logical, intent(in), optional :: shown
      if (present(shown)) call ft_timer_show(self%state, column, as_int(shown))
    end subroutine show
  end subroutine timer_set_print_options

  !> The change in the process's resident size. Like the next four, it applies from each entry's next start.
  subroutine timer_measure_allocated_memory(self, enabled)
    class(timer_t), intent(inout) :: self
    logical, intent(in) :: enabled
    call ft_timer_measure(self%state, measure_resident, as_int(enabled))
  end subroutine timer_measure_allocated_memory

  !> The change in its virtual size.
  subroutine timer_measure_virtual_memory(self, enabled)
    class(timer_t), intent(inout) :: self
    logical, intent(in) :: enabled
    call ft_timer_measure(self%state, measure_virtual, as_int(enabled))
  end subroutine timer_measure_virtual_memory

  !> The change in its peak resident size.
  subroutine timer_measure_max_allocated_memory(self, enabled)
    class(timer_t), intent(inout) :: self
    logical, intent(in) :: enabled
    call ft_timer_measure(self%state, measure_high_water, as_int(enabled))
  end subroutine timer_measure_max_allocated_memory

  !> Double-precision operations. It stays off, with a message, where PAPI cannot count them.
  subroutine timer_measure_flops(self, enabled)
    class(timer_t), intent(inout) :: self
    logical, intent(in) :: enabled
    call ft_timer_measure(self%state, measure_operations, as_int(enabled))
  end subroutine timer_measure_flops

  !> Loads and stores. It stays off, with a message, where PAPI cannot count them.
  subroutine timer_measure_memory_bandwidth(self, enabled)
    class(timer_t), intent(inout) :: self
    logical, intent(in) :: enabled
    call ft_timer_measure(self%state, measure_accesses, as_int(enabled))
  end subroutine timer_measure_memory_bandwidth

  impure elemental subroutine finalize_timer(self)
    type(timer_t), intent(inout) :: self
    call ft_timer_finalize(self%state)
    self%state = ft_timer()  ! gfortran 12 does not initialise an intent(out) argument that it has finalised
  end subroutine finalize_timer

  !> Absent names are skipped, wherever they stand.
  subroutine list_names(names, name1, name2, name3, name4, name5, name6)
    type(name_list), intent(out), target :: names
    character(len=*), intent(in), optional :: name1, name2, name3, name4, name5, name6

    allocate (names%text(0))
    if (present(name1)) call append_name(names, name1)
    if (present(name2)) call append_name(names, name2)
    if (present(name3)) call append_name(names, name3)
    if (present(name4)) call append_name(names, name4)
    if (present(name5)) call append_name(names, name5)
    if (present(name6)) call append_name(names, name6)
    if (size(names%text) > 0) names%path%text = c_loc(names%text)
  end subroutine list_names

  subroutine append_name(names, name)
    type(name_list), intent(inout) :: names
    character(len=*), intent(in) :: name
    names%text = [names%text, transfer(name, names%text, len_trim(name))]
    names%path%count = names%path%count + 1_c_int
    names%path%lengths(names%path%count) = len_trim(name, c_size_t)
  end subroutine append_name

  integer(c_int) function write_line(unit, line, length) bind(c, name="")
    integer(c_int), value, intent(in) :: unit
    integer(c_size_t), value, intent(in) :: length
    character(kind=c_char), intent(in) :: line(length)
    write (unit, "(*(a))", iostat=write_line) line
  end function write_line

  pure logical function is_true(flag)
    logical, intent(in), optional :: flag
    is_true = .false.
    if (present(flag)) is_true = flag
  end function is_true

  pure integer(c_int) function as_int(flag)
    logical, intent(in) :: flag
    as_int = merge(1_c_int, 0_c_int, flag)
  end function as_int
end module ftimings
