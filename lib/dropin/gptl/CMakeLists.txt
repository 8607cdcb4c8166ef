include(common.cmake)

tt_add_library(gptl
  DESCRIPTION "The interface and reports of GPTL 8, over ticktree"
  SOURCES columns.c gptl8.c memory.c preamble.c report.c timers.c
  HEADERS gptl
  MODULES)
tt_add_common_gptl(ticktree-gptl)

if(TICKTREE_HAS_MPI)
  target_sources(ticktree-gptl PRIVATE summary.c)
  target_link_libraries(ticktree-gptl PRIVATE m)
endif()

if(TICKTREE_HAS_FORTRAN)
  set(bindings ${PROJECT_SOURCE_DIR}/fortran_bindings/gptl)
  target_sources(ticktree-gptl PRIVATE ${bindings}/gptl.f90 ${bindings}/gptl8.f90 ${bindings}/namelist.f90)
endif()
