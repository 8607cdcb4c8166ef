! Stands for the timer objects that irpf90 --profile generates. Only its labels may be used.
module irp_timer
  implicit none
  character(len=64) :: irp_profile_label(4)
end module irp_timer

subroutine irp_init_timer()
  use irp_timer
  implicit none
  irp_profile_label(1) = "n"
  irp_profile_label(2) = "never_built"
  irp_profile_label(3) = "zeta"
  irp_profile_label(4) = repeat("a_long_entity_16", 4)
  print "(a)", "the program's own output"
end subroutine irp_init_timer

subroutine irp_set_timer(index, cycles)
  implicit none
  integer, intent(in) :: index
  double precision, intent(in) :: cycles
  print *, "the generated irp_set_timer ran", index, cycles
end subroutine irp_set_timer

subroutine irp_print_timer()
  implicit none
  print *, "the generated irp_print_timer ran"
end subroutine irp_print_timer

double precision function irp_rdtsc()
  implicit none
  irp_rdtsc = 0
end function irp_rdtsc
