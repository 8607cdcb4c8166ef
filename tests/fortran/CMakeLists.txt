if(NOT TICKTREE_HAS_FORTRAN)
  return()
endif()

# Apart from the programs, as MPI's Fortran flags must not reach a C compiler.
add_library(fortran_fake_clock STATIC fake_clock.c)
target_include_directories(fortran_fake_clock PRIVATE ${PROJECT_SOURCE_DIR}/lib ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(fortran_fake_clock PRIVATE ticktree)

tt_add_test_program(fortran_calls SOURCES calls.f90 fake_clock.f90 LINK fortran_fake_clock ticktree::fortran)
if(TARGET OpenMP::OpenMP_Fortran)
  target_link_libraries(fortran_calls PRIVATE OpenMP::OpenMP_Fortran)
endif()
tt_add_script_test(fortran_module SCRIPT test_module.py)
