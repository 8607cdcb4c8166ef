if(NOT TARGET ticktree-irpf90)
  return()
endif()

tt_add_test_program(irpf90_wrapped SOURCES builders.c generated.f90 LINK ticktree::irpf90)

# The library's file alone, without the target's --wrap flags.
tt_add_test_program(irpf90_plain SOURCES builders.c
  LINK $<TARGET_LINKER_FILE:ticktree-irpf90> ticktree ${CMAKE_Fortran_IMPLICIT_LINK_LIBRARIES})
target_link_directories(irpf90_plain PRIVATE ${CMAKE_Fortran_IMPLICIT_LINK_DIRECTORIES})
add_dependencies(irpf90_plain ticktree-irpf90)

tt_add_script_test(irpf90 SCRIPT irpf90.py LABELS threads)
