module ocean
  implicit none
contains
  subroutine advect()
    real :: start, now
    integer, volatile :: turn
    call cpu_time(start)
    now = start
    do while (now < start + 0.08)
      do turn = 1, 200000
      end do
      call cpu_time(now)
    end do
  end subroutine
end module

program model
  use ocean, only: advect
  use ticktree, only: ticktree_start, ticktree_stop
  implicit none
  real :: start, now
  integer, volatile :: turn
  call ticktree_start("run")
  call advect()
  call cpu_time(start)
  now = start
  do while (now < start + 0.08)
    do turn = 1, 200000
    end do
    call cpu_time(now)
  end do
  call ticktree_stop("run")
end program
