! Makes the calls that the file "calls" lists, one a line: a word, a quoted text, a number and seconds.
! A line that ends in a fifth field is for that rank alone.
program player
#ifdef WITH_MPI
  use mpi
#endif
  use perf_mod
  implicit none
  character(400) :: line, text
  character(16) :: word
  integer :: rank, only_rank, number, unit, status
  double precision :: seconds

  rank = 0
#ifdef WITH_MPI
  call mpi_init(status)
  call mpi_comm_rank(MPI_COMM_WORLD, rank, status)
#endif
  open (newunit=unit, file='calls', status='old', action='read')
  do
    read (unit, '(a)', iostat=status) line
    if (status /= 0) exit
    text = ''
    number = 0
    seconds = 0
    only_rank = rank
    line = trim(line)//' /'
    read (line, *) word, text, number, seconds, only_rank
    if (only_rank == rank) call play()
  end do
#ifdef WITH_MPI
  call mpi_finalize(status)
#endif

contains

  subroutine play()
    double precision :: wall, usr, sys
    integer :: log_unit

    select case (word)
    case ('init')
      call t_initf(text, LogPrint=number > 0)
#ifdef WITH_MPI
    case ('init_world')
      call t_initf(text, LogPrint=number > 0, mpicom=MPI_COMM_WORLD, MasterTask=rank == 0, MaxThreads=2)
#endif
    case ('finalize')
      call t_finalizef()
    case ('start')
      call t_startf(text)
    case ('stop')
      call t_stopf(event=text, handle=number)
    case ('add')
      call t_startstop_valsf(text, walltime=seconds, callcount=number)
    case ('count')
      call t_startstop_valsf(text)
    case ('disable')
      call t_disablef()
    case ('enable')
      call t_enablef()
    case ('detail')
      call t_adj_detailf(number)
    case ('prefix')
      call t_set_prefixf(trim(text))
    case ('padded_prefix')
      call t_set_prefixf(text(:number))
    case ('no_prefix')
      call t_unset_prefixf()
    case ('barrier')
      if (text == '') call t_barrierf()
      if (text /= '') call t_barrierf(text)
    case ('team')
      call work_in_team()
    case ('work')
      call work()
    case ('print')
      if (text == '') call t_prf()
      if (text /= '') call t_prf(filename=text)
    case ('print_from')
      call t_prf(text, output_thispe=rank == number, single_file=.false., global_stats=.false.)
    case ('print_some')
      call t_prf(text, num_outpe=number, stride_outpe=nint(seconds))
    case ('log_unit')
      call t_getLogUnit(log_unit)
      print '(i0)', log_unit
      call t_setLogUnit(number)
    case ('ask')
      call t_stampf(wall, usr, sys)
      print '(a, 4l2)', trim(text), t_profile_onf(), t_barrier_onf(), t_single_filef(), wall > 0
    case default
      error stop 'unknown call'
    end select
  end subroutine

  subroutine work()
    integer(selected_int_kind(18)) :: first, now, rate

    call system_clock(first, rate)
    now = first
    do while (dble(now - first) < seconds*dble(rate))
      call system_clock(now)
    end do
  end subroutine

  ! Both threads time `text`. The worker then sets a prefix of its own, and tries to disable timing.
  subroutine work_in_team()
!$  use omp_lib, only: omp_get_thread_num
    integer :: thread

    thread = 0
    !$omp parallel num_threads(2) firstprivate(thread)
!$  thread = omp_get_thread_num()
    call t_startstop_valsf(text, walltime=seconds*(1 + thread + 2*rank))
    if (thread == 1) then
      call t_set_prefixf('w:')
      call t_disablef()
      call t_adj_detailf(50)
      call t_startstop_valsf(text, walltime=seconds)
      if (number == 0) call t_unset_prefixf()
    end if
    !$omp end parallel
  end subroutine

end program
