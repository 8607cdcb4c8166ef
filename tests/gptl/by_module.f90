! Calls the functions of the module by their keywords. An argument names a file with the group &gptlnl.
program by_module
  use gptl
  implicit none
  character(200) :: path
  integer :: outcome
  external :: by_fixed_form_include, by_free_form_include

  call check(gptlsetoption(option=GPTLpercent, val=1) == 0, 'setoption')
  call check(gptlsetutr(option=GPTLnanotime) == 0, 'setutr')
  call get_command_argument(1, path)
  if (path /= '') then
    call gptlprocess_namelist(filename=path, unitno=17, outret=outcome)
    print '(a,i0,a,i0)', 'outret ', outcome, ' errors ', gptlnum_errors()
  end if
  call check(gptlinitialize() == 0, 'initialize')
  call time_by_every_spelling()
  call ask_questions()
  call measure_thread_overhead()
  call by_fixed_form_include()
  call by_free_form_include()
  call check(gptlpr(procid=3) == 0, 'pr')
  path = 'named report'
  call check(gptlpr_file(file=path) == 0, 'pr_file')
  call check(gptlreset_timer(name='solve  ') == 0, 'reset_timer')
  call check(gptlget_count('solve', 0, outcome) == 0, 'get_count')
  call check(outcome == 0, 'the count after reset_timer')
  call check(gptlreset() == 0, 'reset')
  call check(gptlfinalize() == 0, 'finalize')

contains

  subroutine check(holds, what)
    logical, intent(in) :: holds
    character(*), intent(in) :: what
    if (holds) return
    print *, 'wrong: ', what
    error stop
  end subroutine

  subroutine time_by_every_spelling()
    character(200) :: padded
    integer :: handle, early

    padded = 'solve'
    handle = 0
    call check(gptlinit_handle(name=padded, handle=early) == 0, 'init_handle')
    call check(gptlstart(name=padded) == 0, 'start')
    call check(gptlstop(name='solve '//char(0)) == 0, 'stop')
    call check(gptlstart_handle(name='solve'//char(0), handle=handle) == 0, 'start_handle')
    call check(handle == early, 'one handle for every spelling')
    call check(gptlstop_handle(name=padded, handle=handle) == 0, 'stop_handle')
    call check(gptlstartstop_val(name=padded, value=100d0) == 0, 'startstop_val')
    call check(gptldisable() == 0, 'disable')
    call check(gptlstart('unseen') == 0, 'a disabled start')
    call check(gptlenable() == 0, 'enable')
  end subroutine

  subroutine ask_questions()
    character(12) :: name
    character(3) :: short
    integer :: calls, is_on, regions
    integer(8) :: counters
    real(8) :: wall, usr, sys, imbalance
    real :: size, rss

    call check(gptlquery(name='solve ', t=0, count=calls, onflg=is_on, wallclock=wall, usr=usr, sys=sys, &
                         papicounters_out=counters, maxcounters=1) == 0, 'query')
    call check(calls == 3 .and. is_on == 0 .and. wall > 99.9 .and. wall < 150, 'the results of query')
    call check(gptlget_wallclock(name='solve', t=-1, value=usr) == 0, 'get_wallclock')
    call check(gptlget_threadwork(name='solve', maxwork=sys, imbal=imbalance) == 0, 'get_threadwork')
    call check(abs(usr - wall) + abs(sys - wall) < 1d-9, 'one total from three calls')
    call check(gptlget_wallclock_latest(name='solve', t=0, value=wall) == 0, 'get_wallclock_latest')
    call check(abs(wall - 100) < 1d-6, 'the latest time')
    call check(gptlget_nregions(t=0, nregions=regions) == 0, 'get_nregions')
    name = repeat('?', len(name))
    call check(gptlget_regionname(t=0, region=0, name=name) == 0, 'get_regionname')
    call check(gptlget_regionname(0, 0, short) == 0, 'get_regionname into a short variable')
    call check(regions == 1 .and. name == 'solve' .and. short == 'sol', 'the names')
    call check(gptlstamp(wall=wall, usr=usr, sys=sys) == 0, 'stamp')
    call check(gptlget_memusage(rss=rss) == 0, 'get_memusage')
    call check(gptlget_procsiz(procsiz=size, rss=rss) == 0, 'get_procsiz')
    call check(size > rss .and. rss > 0, 'the sizes')
    call check(gptlprint_memusage(str='label  ') == 0, 'print_memusage')
    call check(gptlnum_warn() == 0, 'num_warn')
    call check(gptlget_eventvalue(timername='solve', eventname='none', t=0, value=wall) == -1, 'get_eventvalue')
    if (gptl_papilibraryinit() == 0) then
      call check(gptlevent_name_to_code(str='gptl_ipc ', code=calls) == 0, 'event_name_to_code')
      call check(gptlevent_code_to_name(code=calls, str=name) == 0, 'event_code_to_name')
      call check(calls == GPTL_IPC .and. name == 'GPTL_IPC', 'the event')
    end if
  end subroutine

  subroutine measure_thread_overhead()
    integer :: pass
    do pass = 1, 3
      if (pass == 1) call check(gptldisable() == 0, 'disable')
      call check(gptlstart_threadohd_outer(name='loop  ') == 0, 'start_threadohd_outer')
      call check(gptlstart_threadohd_inner(name='loop') == 0, 'start_threadohd_inner')
      call check(gptlstop_threadohd_inner(name='loop') == 0, 'stop_threadohd_inner')
      call check(gptlstop_threadohd_outer(name='loop') == 0, 'stop_threadohd_outer')
      call check(gptlenable() == 0, 'enable')
    end do
  end subroutine

end program
