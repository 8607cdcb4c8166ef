! Fortran's kinds of file. One is left for the runtime to close.
program units
  implicit none
  real(8) :: field(50000)
  integer :: i

  field = 1
  open (10, file='formatted')
  open (11, file='unformatted', form='unformatted', access='stream')
  open (12, file='left-open')
  do i = 1, 3000
    write (10, *) i, field(i)
    write (12, '(i0)') i
  end do
  write (11) field
  close (10)
  close (11)
  open (11, file='unformatted', form='unformatted', access='stream')
  read (11) field
  close (11)
end program
