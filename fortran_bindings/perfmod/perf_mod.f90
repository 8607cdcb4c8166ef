!> The timing module of E3SM and CIME, over ticktree. Before t_initf, and after t_finalizef, its routines do
!> nothing. Only starts, stops, t_startstop_valsf, prefixes and the questions work in a parallel region.
module perf_mod
  use, intrinsic :: iso_c_binding, only: c_null_char
  use ticktree_gptl_c_calls, only: c_stamp, c_string
  use ticktree_perfmod_c_calls
  implicit none
  private
  public :: t_initf, t_finalizef, t_startf, t_stopf, t_startstop_valsf, t_stampf
  public :: t_disablef, t_enablef, t_adj_detailf, t_barrierf, t_set_prefixf, t_unset_prefixf, t_prf
  public :: t_setLogUnit, t_getLogUnit, t_profile_onf, t_barrier_onf, t_single_filef

  integer, parameter :: default_log_unit = 6
  integer, save :: log_unit = default_log_unit

contains

  !> Reads &prof_inparm and &papi_inparm, and starts timing. With both mpicom and MasterTask it is collective,
  !> and rank 0 reads for all. A second call is ignored.
  subroutine t_initf(NLFilename, LogPrint, LogUnit, mpicom, MasterTask, MaxThreads)
    character(*), intent(in) :: NLFilename
    logical, intent(in), optional :: LogPrint, MasterTask
    integer, intent(in), optional :: LogUnit, mpicom, MaxThreads
    type(optional_comm) :: comm
    character(4096) :: log
    integer :: threads

    if (c_is_initialised()) return
    if (present(MasterTask)) comm = comm_of(mpicom)
    threads = 0
    if (present(MaxThreads)) threads = MaxThreads
    call c_init(c_string(NLFilename), comm, threads, log, len(log, c_size_t))
    log_unit = default_log_unit
    if (present(LogUnit)) log_unit = LogUnit
    if (present(LogPrint)) then
      if (.not. LogPrint) return
    end if
    call write_lines(log(:index(log, c_null_char) - 1))
  end subroutine

  !> Writes nothing. ticktree's own files still follow at the end of the run.
  subroutine t_finalizef()
    call c_end()
  end subroutine

  !> Trailing blanks are no part of a name. The handle is ignored.
  subroutine t_startf(event, handle)
    character(*), intent(in) :: event
    integer, optional :: handle
    call c_start_event(event, len(event, c_size_t))
  end subroutine

  subroutine t_stopf(event, handle)
    character(*), intent(in) :: event
    integer, optional :: handle
    call c_stop_event(event, len(event, c_size_t))
  end subroutine

  !> Adds seconds (by default 0) and calls (by default 1). Negative ones count as 0.
  subroutine t_startstop_valsf(event, walltime, callcount, handle)
    character(*), intent(in) :: event
    real(c_double), intent(in), optional :: walltime
    integer, intent(in), optional :: callcount
    integer, optional :: handle
    real(c_double) :: seconds
    integer :: calls

    seconds = 0
    if (present(walltime)) seconds = walltime
    calls = 1
    if (present(callcount)) calls = callcount
    call c_add(event, len(event, c_size_t), seconds, calls)
  end subroutine

  !> Wall time from an arbitrary origin, and the process's user and system time. All are 0 while timing is off.
  subroutine t_stampf(wall, usr, sys)
    real(c_double), intent(out) :: wall, usr, sys
    integer :: ignored

    wall = 0
    usr = 0
    sys = 0
    if (c_is_on()) ignored = c_stamp(wall, usr, sys)
  end subroutine

  !> Each disable needs an enable of its own.
  subroutine t_disablef()
    call c_count_disable()
  end subroutine

  subroutine t_enablef()
    call c_count_enable()
  end subroutine

  !> Adds to the detail level. Rising above profile_detail_limit is one disable, and coming back one enable.
  subroutine t_adj_detailf(detail_adjustment)
    integer, intent(in) :: detail_adjustment
    call c_adjust_detail(detail_adjustment)
  end subroutine

  !> A barrier, timed if it has a name; but nothing at all unless profile_barrier is set and timing is on.
  subroutine t_barrierf(event, mpicom)
    character(*), intent(in), optional :: event
    integer, intent(in), optional :: mpicom

    if (present(event)) then
      call c_optional_barrier(event, len(event, c_size_t), comm_of(mpicom))
    else
      call c_optional_barrier('', 0_c_size_t, comm_of(mpicom))
    end if
  end subroutine

  !> As GPTLprefix_set and GPTLprefix_unset in gptl.h.
  subroutine t_set_prefixf(prefix_string)
    character(*), intent(in) :: prefix_string
    integer :: ignored
    if (c_is_on()) ignored = c_prefix_set(prefix_string, len(prefix_string))
  end subroutine

  subroutine t_unset_prefixf()
    integer :: ignored
    if (c_is_on()) ignored = c_prefix_unset()
  end subroutine

  !> Writes the statistics and the ranks' reports. It is collective, and may be called at any point of the run.
  !> Arguments overrule the namelist.
  subroutine t_prf(filename, mpicom, num_outpe, stride_outpe, single_file, global_stats, output_thispe)
    character(*), intent(in), optional :: filename
    integer, intent(in), optional :: mpicom, num_outpe, stride_outpe
    logical, intent(in), optional :: single_file, global_stats, output_thispe
    type(print_arguments) :: arguments

    if (present(num_outpe)) arguments%num_outpe = max(num_outpe, -1)
    if (present(stride_outpe)) arguments%stride_outpe = max(stride_outpe, 1)
    if (present(single_file)) arguments%single_file = merge(1, 0, single_file)
    if (present(global_stats)) arguments%global_stats = merge(1, 0, global_stats)
    if (present(output_thispe)) arguments%output_thispe = merge(1, 0, output_thispe)
    if (present(filename)) then
      call c_print(c_string(filename), comm_of(mpicom), arguments)
    else
      call c_print(c_null_char, comm_of(mpicom), arguments)
    end if
  end subroutine

  subroutine t_setLogUnit(LogUnit)
    integer, intent(in) :: LogUnit
    log_unit = LogUnit
  end subroutine

  subroutine t_getLogUnit(LogUnit)
    integer, intent(out) :: LogUnit
    LogUnit = log_unit
  end subroutine

  !> Whether timing is initialised and enabled.
  logical function t_profile_onf()
    t_profile_onf = c_is_on()
  end function

  logical function t_barrier_onf()
    t_barrier_onf = c_has_barriers()
  end function

  logical function t_single_filef()
    t_single_filef = c_has_single_file()
  end function

  type(optional_comm) function comm_of(mpicom)
    integer, intent(in), optional :: mpicom
    comm_of = optional_comm()
    if (present(mpicom)) comm_of = optional_comm(1, mpicom)
  end function

  subroutine write_lines(text)
    character(*), intent(in) :: text
    integer :: first, last, ignored

    first = 1
    do last = 1, len(text)
      if (text(last:last) /= new_line(text)) cycle
      write (log_unit, '(a)', iostat=ignored) text(first:last - 1)
      first = last + 1
    end do
  end subroutine

end module
