!> Calls DrHook as models do, under the injected clock. The argument names a case.
program model
  use, intrinsic :: iso_fortran_env, only: int64
  use fake_clock, only: use_fake_clock, pass_ms
  use yomhook, only: lhook, dr_hook, dr_hook_init, dr_hook_end, jphook
  implicit none
  character(len=16) :: wanted
  real(jphook) :: handle

  call use_fake_clock()
  call get_command_argument(1, wanted)
  call dr_hook_init()
  if (lhook) call dr_hook('MODEL', 0, handle)
  select case (wanted)
  case ('forms')
    call forms()
  case ('hot')
    call hot_loop()
  case ('threads')
    call threads()
  case ('early')
    call returns_early()
  end select
  call work('LAST', 1)
  if (lhook) call dr_hook('MODEL', 1, handle)
  call dr_hook_end()

contains

  recursive subroutine work(name, milliseconds)
    character(len=*), intent(in) :: name
    integer, intent(in) :: milliseconds
    real(jphook) :: own

    if (lhook) call dr_hook(name, 0, own)
    call pass_ms(milliseconds)
    if (lhook) call dr_hook(name, 1, own)
  end subroutine

  subroutine forms()
    real(jphook) :: own, copy, team(2)
    character(len=20) :: buffer

    buffer = ' OCEAN:STEP'
    call work(buffer, 2)
    buffer = 'ICE'
    call work(buffer, 3)
    call dr_hook('SIZED', 0, own, 8)
    call dr_hook('SIZED', 1, own, 'model.f90', 8)
    call dr_hook('TEAM', 0, team)
    call dr_hook('TEAM', 1, team, 'model.f90')
    call dr_hook('LONG', 0_int64, own)
    call dr_hook('LONG', 1_int64, own)
    call dr_hook('MISSPELT', 0, own)
    call dr_hook('MISSPELLED', 1, own)
    call dr_hook('COPIED', 0, own)
    copy = own
    call dr_hook('COPIED', 1, copy)
    lhook = .false.
    call dr_hook('UNSEEN', 0, own)
    lhook = .true.
  end subroutine

  ! The outer TINY is open when it is dropped.
  subroutine hot_loop()
    real(jphook) :: own
    integer :: i

    call dr_hook('TINY', 0, own)
    do i = 1, 30000
      call work('TINY', 0)
    end do
    call dr_hook('TINY', 1, own)
    do i = 1, 30000
      call work('LARGE', 1)
    end do
  end subroutine

  subroutine threads()
    integer :: i

    !$omp parallel do num_threads(3)
    do i = 1, 6
      call work('COLUMN', 0)
    end do
  end subroutine

  subroutine returns_early()
    real(jphook) :: outer, inner

    call dr_hook('OUTER', 0, outer)
    call dr_hook('EARLY', 0, inner)
    call dr_hook('OUTER', 1, outer)
  end subroutine

end program model
