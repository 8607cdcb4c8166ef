include(../gptl_shared/sources.cmake)

tt_add_library(gpt
  DESCRIPTION "The interface and report that GPTL had in 2001, over ticktree"
  SOURCES calls.c report.c ${gptl_shared_sources}
  HEADERS gpt)

if(TICKTREE_HAS_FORTRAN)
  target_sources(ticktree-gpt PRIVATE ${PROJECT_SOURCE_DIR}/fortran_bindings/gpt/externals.f90)
  # Threads call these procedures at once.
  target_compile_options(ticktree-gpt PRIVATE $<$<COMPILE_LANG_AND_ID:Fortran,GNU>:-frecursive>)
endif()
