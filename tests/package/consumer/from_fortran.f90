program from_fortran
  use ticktree
  implicit none

  call ticktree_start("from Fortran")
  call ticktree_stop("from Fortran")
end program from_fortran
