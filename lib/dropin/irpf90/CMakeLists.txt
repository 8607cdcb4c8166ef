if(NOT TICKTREE_HAS_FORTRAN)
  return()
endif()

tt_add_library(irpf90
  DESCRIPTION "The timer routines of irpf90 --profile, over ticktree"
  SOURCES plain.c providers.c table.c wrapped.c ${PROJECT_SOURCE_DIR}/fortran_bindings/irpf90/write_line.f90
  LINK_OPTIONS -Wl,--wrap=irp_init_timer_,--wrap=irp_set_timer_,--wrap=irp_print_timer_,--wrap=irp_rdtsc_
               -Wl,--undefined=irp_init_timer_) # draws the labels in where the generated code is an archive

# The program's --wrap does not reach into a shared library. With this one, __real_irp_init_timer_ becomes a
# dynamic reference to irp_init_timer_, for which the program's own definition comes first.
target_link_options(ticktree-irpf90 PRIVATE -Wl,--wrap=irp_init_timer_)
