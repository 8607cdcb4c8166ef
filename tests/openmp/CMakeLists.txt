tt_add_unit_test(openmp_accounts SOURCES test_accounts.c LABELS threads)

if(NOT TARGET ticktree-openmp OR NOT TARGET OpenMP::OpenMP_C)
  return()
endif()

# The runtime's own synchronisation is hidden from ThreadSanitizer, which is here to watch the wrappers.
set(options -g)
if(TICKTREE_SANITIZE MATCHES thread)
  list(APPEND options -fno-sanitize=thread)
endif()

function(add_forms name language source)
  tt_add_test_program(${name} SOURCES ${source} stage.c LINK ticktree::openmp)
  target_compile_options(${name} PRIVATE ${options} ${OpenMP_C_FLAGS})
  target_link_options(${name} PRIVATE ${OpenMP_C_FLAGS})
  set_target_properties(${name} PROPERTIES LINKER_LANGUAGE ${language})
endfunction()

add_forms(openmp_forms C forms.c)
if(TICKTREE_HAS_FORTRAN AND CMAKE_Fortran_COMPILER_ID STREQUAL GNU AND CMAKE_C_COMPILER_ID STREQUAL GNU)
  add_forms(openmp_forms_fortran Fortran forms.f90)
endif()
include(CheckLanguage)
check_language(CXX)
if(CMAKE_CXX_COMPILER)
  enable_language(CXX)
  if(CMAKE_CXX_COMPILER_ID STREQUAL CMAKE_C_COMPILER_ID)
    add_forms(openmp_forms_cxx CXX forms.cpp)
  endif()
endif()
tt_add_script_test(openmp_forms SCRIPT test_forms.py LABELS threads)

tt_add_test_program(openmp_plain SOURCES plain.c LINK OpenMP::OpenMP_C)
tt_add_test_program(openmp_gptl SOURCES gptl.c LINK ticktree-gptl OpenMP::OpenMP_C)
tt_add_script_test(openmp_programs SCRIPT test_programs.py LABELS nosan)

set(facts TT_CC=${CMAKE_C_COMPILER} TT_CC_ID=${CMAKE_C_COMPILER_ID} TT_SANITIZE=${TICKTREE_SANITIZE}
          TT_HAS_LIBDW=$<BOOL:${TICKTREE_HAS_LIBDW}>)
set_property(TEST openmp_forms openmp_programs APPEND PROPERTY ENVIRONMENT ${facts})
