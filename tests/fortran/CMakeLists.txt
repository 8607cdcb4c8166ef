if(NOT TICKTREE_HAS_FORTRAN)
  return()
endif()

tt_add_test_program(fortran_calls SOURCES calls.f90 fake_clock.f90 fake_clock.c LINK ticktree::fortran)
if(TARGET OpenMP::OpenMP_Fortran)
  target_link_libraries(fortran_calls PRIVATE OpenMP::OpenMP_Fortran)
endif()
tt_add_script_test(fortran_module SCRIPT test_module.py)
