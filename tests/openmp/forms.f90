! What Fortran adds to forms.c: its own entry points for locks, workshare, and arrays as task data.
module ocean
  use, intrinsic :: iso_c_binding
  use omp_lib
  implicit none

  interface
    subroutine play(name, body) bind(c)
      import :: c_char, c_funptr
      character(kind=c_char), intent(in) :: name(*)
      type(c_funptr), value :: body
    end subroutine
    subroutine work_while_other_waits() bind(c)
    end subroutine
    subroutine prepare_to_wait() bind(c)
    end subroutine
    subroutine work_unevenly() bind(c)
    end subroutine
    subroutine work_evenly() bind(c)
    end subroutine
  end interface

contains

  subroutine lock_simple() bind(c, name='')
    integer(omp_lock_kind) :: held
    call omp_init_lock(held)
    !$omp parallel
    if (omp_get_thread_num() == 1) call prepare_to_wait()
    call omp_set_lock(held)
    if (omp_get_thread_num() == 0) call work_while_other_waits()
    call omp_unset_lock(held)
    !$omp end parallel
    call omp_destroy_lock(held)
  end subroutine

  subroutine lock_nested() bind(c, name='')
    integer(omp_nest_lock_kind) :: held
    call omp_init_nest_lock(held)
    !$omp parallel
    if (omp_get_thread_num() == 1) call prepare_to_wait()
    call omp_set_nest_lock(held)
    if (omp_get_thread_num() == 0) call work_while_other_waits()
    call omp_unset_nest_lock(held)
    !$omp end parallel
    call omp_destroy_nest_lock(held)
  end subroutine

  subroutine barrier_workshare() bind(c, name='')
    integer :: field(100), total
    !$omp parallel
    call work_unevenly()
    !$omp workshare
    field = 2
    total = sum(field)
    !$omp end workshare
    !$omp end parallel
    if (total /= 200) error stop 'the sum is wrong'
  end subroutine

  subroutine even_array_tasks() bind(c, name='')
    integer, allocatable :: column(:)
    integer :: fixed(3000), i
    allocate (column(5), source=7)
    fixed = 3
    !$omp parallel
    !$omp single
    do i = 1, 2
      !$omp task firstprivate(column, fixed)
      if (sum(column) /= 35 .or. sum(fixed) /= 9000) error stop 'the copies are wrong'
      call work_evenly()
      !$omp end task
    end do
    !$omp end single
    !$omp end parallel
  end subroutine

end module

program forms
  use ocean
  implicit none
  call play('lock_simple'//c_null_char, c_funloc(lock_simple))
  call play('lock_nested'//c_null_char, c_funloc(lock_nested))
  call play('barrier_workshare'//c_null_char, c_funloc(barrier_workshare))
  call play('even_array_tasks'//c_null_char, c_funloc(even_array_tasks))
end program
