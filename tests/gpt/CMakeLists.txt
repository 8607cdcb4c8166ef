tt_add_unit_test(test_gpt
  SOURCES test_gpt.c disabled.c
  LINK ticktree-gpt $<TARGET_NAME_IF_EXISTS:OpenMP::OpenMP_C>
  LABELS threads)

if(TICKTREE_HAS_FORTRAN)
  tt_add_test_program(gpt_fortran SOURCES program.f LINK ticktree-gpt)
  target_compile_options(gpt_fortran PRIVATE $<$<COMPILE_LANG_AND_ID:Fortran,GNU>:-Wno-unused-parameter>)
  tt_add_script_test(gpt_program SCRIPT test_program.py)
endif()
