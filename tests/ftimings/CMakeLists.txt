if(NOT TARGET ticktree-ftimings)
  return()
endif()

tt_add_test_program(ftimings_cases SOURCES cases.f90 support.c LINK ticktree::ftimings)
if(TARGET OpenMP::OpenMP_Fortran)
  target_link_libraries(ftimings_cases PRIVATE OpenMP::OpenMP_Fortran)
endif()
tt_add_script_test(ftimings SCRIPT ftimings.py)
tt_add_script_test(ftimings_threads SCRIPT ftimings_threads.py LABELS threads)

# Few machines can count operations, so those columns are given their numbers.
tt_add_unit_test(ftimings_columns SOURCES columns.c ${PROJECT_SOURCE_DIR}/lib/dropin/ftimings/layout.c)
