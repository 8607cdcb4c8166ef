!> Private to ticktree-irpf90: writes one line of the table among the program's own output.
subroutine ticktree_irpf90_write_line(line, length) bind(c)
  use, intrinsic :: iso_c_binding, only: c_char, c_size_t
  use, intrinsic :: iso_fortran_env, only: output_unit
  implicit none
  integer(c_size_t), value, intent(in) :: length
  character(kind=c_char), intent(in) :: line(length)
  integer :: ignored  ! a closed standard output must not end the program

  write (output_unit, "(*(a))", iostat=ignored) line
  flush (output_unit, iostat=ignored)
end subroutine ticktree_irpf90_write_line
