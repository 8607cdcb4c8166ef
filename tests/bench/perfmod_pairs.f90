! Prints the nanoseconds of a t_startf and t_stopf on the model workload, in its best batch: as they come, and
! with a prefix and a depth limit, as in E3SM. It knows only perf_mod, so the original can be timed with it too.
program perfmod_pairs
  use mpi
  use perf_mod
  implicit none
  integer, parameter :: long = selected_int_kind(18), name_count = 64, passes = 200, batches = 40
  character(64) :: names(2*name_count)
  integer :: lengths(2*name_count)
  logical :: is_start(2*name_count)
  character(8) :: clock
  double precision :: plain, as_in_e3sm
  integer :: unit, status, i

  open (newunit=unit, file='events', status='old', action='read')
  read (unit, *) (is_start(i), names(i), i=1, size(names))
  close (unit)
  lengths = len_trim(names)
  call get_command_argument(1, clock)
  call mpi_init(status)
  plain = best_pair(99999, '')
  as_in_e3sm = best_pair(20, 'a:')
  print *, plain, as_in_e3sm
  call mpi_finalize(status)

contains

  double precision function best_pair(depth_limit, prefix)
    integer, intent(in) :: depth_limit
    character(*), intent(in) :: prefix
    integer(long) :: first, last, rate
    integer :: batch, log

    open (newunit=unit, file='namelist', status='replace')
    write (unit, '(3a, i0, a)') '&prof_inparm profile_timer=', clock, ' profile_depth_limit=', depth_limit, ' /'
    close (unit)
    open (newunit=log, status='scratch')
    call t_initf('namelist', LogUnit=log)
    if (prefix /= '') call t_set_prefixf(prefix)
    best_pair = huge(best_pair)
    do batch = 1, batches
      call system_clock(first, rate)
      call run_batch()
      call system_clock(last)
      best_pair = min(best_pair, 1d9*dble(last - first)/dble(rate)/(passes*name_count))
    end do
    call t_finalizef()
    close (log)
  end function

  subroutine run_batch()
    integer :: pass, event

    do pass = 1, passes
      do event = 1, size(names)
        if (is_start(event)) then
          call t_startf(names(event) (:lengths(event)))
        else
          call t_stopf(names(event) (:lengths(event)))
        end if
      end do
    end do
  end subroutine

end program
