! Sets GPTL's options from the namelist group &gptlnl. One that the group does not mention stays as it was.
! One that cannot be set is reported and counted as any error is, and the others are still set.
subroutine gptlprocess_namelist(filename, unitno, outret)
  use ticktree_gptl_c_calls, only: bare, c_option, c_say_unreadable, c_set_by_word, c_setoption, c_string
  implicit none
  character(*), intent(in) :: filename
  integer, intent(in) :: unitno
  integer, intent(out) :: outret

  include 'gptl_constants.inc'

  integer, parameter :: word_length = 128
  logical :: sync_mpi, wall, cpu, abort_on_error, overhead, verbose, percent, persec, multiplex
  logical :: dopr_preamble, dopr_threadsort, dopr_multparent, dopr_collision, dopr_memusage, onlyprint_rank0
  integer :: depthlimit, maxthreads, tablesize
  character(word_length) :: print_method, utr, eventlist(99)
  namelist /gptlnl/ sync_mpi, wall, cpu, abort_on_error, overhead, verbose, percent, persec, multiplex, &
    dopr_preamble, dopr_threadsort, dopr_multparent, dopr_collision, dopr_memusage, onlyprint_rank0, &
    depthlimit, maxthreads, tablesize, print_method, utr, eventlist

  character(256) :: cause
  integer :: status, ignored

  call take_present_values()
  outret = -1
  open (unitno, file=bare(filename), status='old', action='read', iostat=status, iomsg=cause)
  if (status == 0) then
    read (unitno, nml=gptlnl, iostat=status, iomsg=cause)
    if (is_iostat_end(status)) call read_again_with_last_newline()
    close (unitno, iostat=ignored)
  end if
  if (status /= 0) then
    call c_say_unreadable(c_string(filename), c_string(cause))
    return
  end if
  call set_new_values()
  outret = 0

contains

  ! GNU Fortran reports the end of the file for a whole group whose last line has no newline.
  subroutine read_again_with_last_newline()
    character(4096) :: line
    integer :: copy

    open (newunit=copy, status='scratch', iostat=ignored)
    if (ignored /= 0) return
    rewind (unitno, iostat=status)
    do while (status == 0)
      read (unitno, '(a)', iostat=status) line
      if (status == 0) write (copy, '(a)', iostat=status) trim(line)
    end do
    rewind (copy, iostat=status)
    read (copy, nml=gptlnl, iostat=status, iomsg=cause)
    if (is_iostat_end(status)) cause = 'it has no group &gptlnl with valid values and a closing /'
    close (copy, iostat=ignored)
  end subroutine

  subroutine take_present_values()
    sync_mpi = is_on(GPTLsync_mpi)
    wall = is_on(GPTLwall)
    cpu = is_on(GPTLcpu)
    abort_on_error = is_on(GPTLabort_on_error)
    overhead = is_on(GPTLoverhead)
    verbose = is_on(GPTLverbose)
    percent = is_on(GPTLpercent)
    persec = is_on(GPTLpersec)
    multiplex = is_on(GPTLmultiplex)
    dopr_preamble = is_on(GPTLdopr_preamble)
    dopr_threadsort = is_on(GPTLdopr_threadsort)
    dopr_multparent = is_on(GPTLdopr_multparent)
    dopr_collision = is_on(GPTLdopr_collision)
    dopr_memusage = is_on(GPTLdopr_memusage)
    onlyprint_rank0 = is_on(GPTLonlyprint_rank0)
    depthlimit = c_option(GPTLdepthlimit)
    maxthreads = c_option(GPTLmaxthreads)
    tablesize = c_option(GPTLtablesize)
    print_method = ''
    utr = ''
    eventlist = ''
  end subroutine

  ! The options about messages come first, as they apply to the rest; multiplexing precedes the events.
  subroutine set_new_values()
    integer :: i

    call set_switch(GPTLverbose, verbose)
    call set_switch(GPTLabort_on_error, abort_on_error)
    call set_switch(GPTLonlyprint_rank0, onlyprint_rank0)
    call set_switch(GPTLsync_mpi, sync_mpi)
    call set_switch(GPTLwall, wall)
    call set_switch(GPTLcpu, cpu)
    call set_switch(GPTLoverhead, overhead)
    call set_switch(GPTLpercent, percent)
    call set_switch(GPTLpersec, persec)
    call set_switch(GPTLmultiplex, multiplex)
    call set_switch(GPTLdopr_preamble, dopr_preamble)
    call set_switch(GPTLdopr_threadsort, dopr_threadsort)
    call set_switch(GPTLdopr_multparent, dopr_multparent)
    call set_switch(GPTLdopr_collision, dopr_collision)
    call set_switch(GPTLdopr_memusage, dopr_memusage)
    call set_number(GPTLdepthlimit, depthlimit)
    call set_number(GPTLmaxthreads, maxthreads)
    call set_number(GPTLtablesize, tablesize)
    call set_word('print_method', print_method)
    call set_word('utr', utr)
    do i = 1, size(eventlist)
      call set_word('eventlist', eventlist(i))
    end do
  end subroutine

  logical function is_on(option)
    integer, intent(in) :: option
    is_on = c_option(option) /= 0
  end function

  subroutine set_switch(option, on)
    integer, intent(in) :: option
    logical, intent(in) :: on
    if (on .neqv. is_on(option)) ignored = c_setoption(option, merge(1, 0, on))
  end subroutine

  subroutine set_number(option, number)
    integer, intent(in) :: option, number
    if (number /= c_option(option)) ignored = c_setoption(option, number)
  end subroutine

  subroutine set_word(key, word)
    character(*), intent(in) :: key, word
    if (word /= '') ignored = c_set_by_word(c_string(key), c_string(adjustl(word)))
  end subroutine

end subroutine
