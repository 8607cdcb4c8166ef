tt_add_unit_test(test_gptl
  SOURCES main.c calls.c layout.c shared_tree.c threads.c
  LINK ticktree-gptl ticktree-gpt $<TARGET_NAME_IF_EXISTS:OpenMP::OpenMP_C>
  LABELS threads)

tt_add_test_program(gptl_program SOURCES program.c LINK ticktree-gptl)
if(TICKTREE_HAS_FORTRAN)
  tt_add_test_program(gptl_fortran SOURCES by_module.f90 fixed_form.f free_form.f90 LINK ticktree-gptl)
  target_compile_options(gptl_fortran PRIVATE $<$<COMPILE_LANG_AND_ID:Fortran,GNU>:-Wno-unused-parameter>)
endif()
tt_add_script_test(gptl_programs SCRIPT test_programs.py)

if(TICKTREE_HAS_FORTRAN AND CMAKE_Fortran_COMPILER_ID STREQUAL GNU)
  tt_add_script_test(gptl_wide_integers SCRIPT test_wide_integers.py)
  set_property(TEST gptl_wide_integers APPEND PROPERTY ENVIRONMENT FC=${CMAKE_Fortran_COMPILER})
endif()
