!> What only Fortran can do for the timers' output: spell numbers as the model's compiler does, and write in
!> step with the model's own records. Not public; mitgcm.h declares these for C.
module ticktree_mitgcm_output
  use, intrinsic :: iso_c_binding, only: c_char, c_double, c_int, c_int64_t, c_null_char
  use, intrinsic :: iso_fortran_env, only: error_unit, output_unit
  implicit none
  private
  public :: tt_mitgcm_spell_real, tt_mitgcm_spell_count, tt_mitgcm_spell_rate, tt_mitgcm_write_record

  integer, parameter :: number_size = 64 ! TT_MITGCM_NUMBER_SIZE

contains

  subroutine tt_mitgcm_spell_real(value, text) bind(C)
    real(c_double), value, intent(in) :: value
    character(kind=c_char), intent(out) :: text(number_size)
    character(len=number_size - 1) :: number

    write (number, *) value
    text = terminated(number)
  end subroutine

  subroutine tt_mitgcm_spell_count(value, text) bind(C)
    integer(c_int64_t), value, intent(in) :: value
    character(kind=c_char), intent(out) :: text(number_size)
    character(len=number_size - 1) :: number

    ! The width depends on the kind, and MITgcm's counts are default integers.
    if (value <= huge(0)) then
      write (number, *) int(value)
    else
      write (number, *) value
    end if
    text = terminated(number)
  end subroutine

  subroutine tt_mitgcm_spell_rate(value, text) bind(C)
    real(c_double), value, intent(in) :: value
    character(kind=c_char), intent(out) :: text(number_size)
    character(len=number_size - 1) :: number

    write (number, "(d13.7)") value
    text = terminated(number)
  end subroutine

  subroutine tt_mitgcm_write_record(line, length, is_error) bind(C)
    integer(c_int), value, intent(in) :: length, is_error
    character(kind=c_char), intent(in) :: line(length)
    integer :: ignored ! without iostat, a full disk would end the model

    write (merge(error_unit, output_unit, is_error /= 0), "(*(a))", iostat=ignored) line
  end subroutine

  pure function terminated(number) result(text)
    character(len=number_size - 1), intent(in) :: number
    character(kind=c_char) :: text(number_size)

    text = transfer(number//c_null_char, text)
    text(len_trim(number) + 1) = c_null_char
  end function
end module
