!> The module of GPTL 8. gptl.h says what each function does; all return 0 or -1 but the two counters.
!> Trailing blanks are no part of a name. The communicator `fcomm` is an integer handle.
module gptl
  use ticktree_gptl_c_calls, only: bare
  implicit none
  public
  private :: bare

  include 'gptl_constants.inc'

  interface
    !> Applies the group &gptlnl of a file, which it opens on `unitno`. Call it before gptlinitialize.
    !> `outret` is 0, or -1 if the file cannot be opened or read; then no option has changed.
    subroutine gptlprocess_namelist(filename, unitno, outret)
      character(*), intent(in) :: filename
      integer, intent(in) :: unitno
      integer, intent(out) :: outret
    end subroutine
  end interface

  ! Options, the life cycle, and the reports.
  interface
    integer function gptlsetoption(option, val)
      integer, intent(in) :: option, val
    end function

    integer function gptlsetutr(option)
      integer, intent(in) :: option
    end function

    integer function gptlinitialize()
    end function

    integer function gptlfinalize()
    end function

    integer function gptlenable()
    end function

    integer function gptldisable()
    end function

    integer function gptlreset()
    end function

    integer function gptlreset_timer(name)
      character(*), intent(in) :: name
    end function

    integer function gptlpr(procid)
      integer, intent(in) :: procid
    end function

    integer function gptlpr_file(file)
      character(*), intent(in) :: file
    end function

    integer function gptlpr_summary(fcomm)
      integer, intent(in) :: fcomm
    end function

    integer function gptlpr_summary_file(fcomm, name)
      integer, intent(in) :: fcomm
      character(*), intent(in) :: name
    end function

    integer function gptl_papilibraryinit()
    end function

    integer function gptlevent_name_to_code(str, code)
      character(*), intent(in) :: str
      integer, intent(inout) :: code
    end function

    integer function gptlevent_code_to_name(code, str)
      integer, intent(in) :: code
      character(*), intent(inout) :: str
    end function
  end interface

  ! Starts and stops.
  interface
    integer function gptlstart(name)
      character(*), intent(in) :: name
    end function

    integer function gptlstop(name)
      character(*), intent(in) :: name
    end function

    integer function gptlinit_handle(name, handle)
      character(*), intent(in) :: name
      integer, intent(inout) :: handle
    end function

    integer function gptlstart_handle(name, handle)
      character(*), intent(in) :: name
      integer, intent(inout) :: handle
    end function

    integer function gptlstop_handle(name, handle)
      character(*), intent(in) :: name
      integer, intent(in) :: handle
    end function

    integer function gptlstartstop_val(name, value)
      character(*), intent(in) :: name
      double precision, intent(in) :: value
    end function

    integer function gptlbarrier(fcomm, name)
      integer, intent(in) :: fcomm
      character(*), intent(in) :: name
    end function
  end interface

  ! Queries.
  interface
    integer function gptlstamp(wall, usr, sys)
      double precision, intent(inout) :: wall, usr, sys
    end function

    integer function gptlquery(name, t, count, onflg, wallclock, usr, sys, papicounters_out, maxcounters)
      character(*), intent(in) :: name
      integer, intent(in) :: t, maxcounters
      integer, intent(inout) :: count, onflg
      double precision, intent(inout) :: wallclock, usr, sys
      integer(selected_int_kind(18)), intent(inout) :: papicounters_out
    end function

    integer function gptlget_wallclock(name, t, value)
      character(*), intent(in) :: name
      integer, intent(in) :: t
      double precision, intent(inout) :: value
    end function

    integer function gptlget_wallclock_latest(name, t, value)
      character(*), intent(in) :: name
      integer, intent(in) :: t
      double precision, intent(inout) :: value
    end function

    integer function gptlget_count(name, t, count)
      character(*), intent(in) :: name
      integer, intent(in) :: t
      integer, intent(inout) :: count
    end function

    integer function gptlget_threadwork(name, maxwork, imbal)
      character(*), intent(in) :: name
      double precision, intent(inout) :: maxwork, imbal
    end function

    integer function gptlget_eventvalue(timername, eventname, t, value)
      character(*), intent(in) :: timername, eventname
      integer, intent(in) :: t
      double precision, intent(inout) :: value
    end function

    integer function gptlget_nregions(t, nregions)
      integer, intent(in) :: t
      integer, intent(inout) :: nregions
    end function

    integer function gptlget_regionname(t, region, name)
      integer, intent(in) :: t, region
      character(*), intent(inout) :: name
    end function

    integer function gptlget_memusage(rss)
      real, intent(inout) :: rss
    end function

    integer function gptlget_procsiz(procsiz, rss)
      real, intent(inout) :: procsiz, rss
    end function

    integer function gptlprint_memusage(str)
      character(*), intent(in) :: str
    end function

    integer function gptlnum_errors()
    end function

    integer function gptlnum_warn()
    end function
  end interface

contains

  ! These four measure what a parallel region loses to imbalance and to the threads' start and end. The outer
  ! calls go round the region, on thread 0, and the inner ones round each thread's work in it.

  !> Starts name_OUT, and zeroes name_FNL, which holds the threads' work in one pass only.
  integer function gptlstart_threadohd_outer(name) result(status)
    character(*), intent(in) :: name
    status = gptlreset_timer(bare(name)//'_FNL')
    if (status == 0) status = gptlstart(bare(name)//'_OUT')
  end function

  integer function gptlstart_threadohd_inner(name) result(status)
    character(*), intent(in) :: name
    status = gptlstart(bare(name)//'_INN')
    if (status == 0) status = gptlstart(bare(name)//'_FNL')
  end function

  integer function gptlstop_threadohd_inner(name) result(status)
    character(*), intent(in) :: name
    status = gptlstop(bare(name)//'_FNL')
    if (status == 0) status = gptlstop(bare(name)//'_INN')
  end function

  !> Stops name_OUT. Adds the pass's imbalance to name_imbal, and its time beyond the slowest thread's work
  !> to name_thdovr.
  integer function gptlstop_threadohd_outer(name) result(status)
    character(*), intent(in) :: name
    double precision :: slowest, imbalance, whole

    slowest = -1 ! and stays so while timers are disabled
    status = gptlstop(bare(name)//'_OUT')
    if (status == 0) status = gptlget_threadwork(bare(name)//'_FNL', slowest, imbalance)
    if (status /= 0 .or. slowest < 0) return
    status = gptlget_wallclock_latest(bare(name)//'_OUT', -1, whole)
    if (status == 0) status = gptlstartstop_val(bare(name)//'_imbal', imbalance)
    if (status == 0) status = gptlstartstop_val(bare(name)//'_thdovr', max(whole - slowest, 0d0))
  end function

end module
