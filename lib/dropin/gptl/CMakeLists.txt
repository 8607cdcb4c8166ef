include(../gptl_shared/sources.cmake)

tt_add_library(gptl
  DESCRIPTION "The interface and reports of GPTL 8, over ticktree"
  SOURCES columns.c errors.c events.c life.c memory.c options.c outline.c preamble.c queries.c report.c timers.c
          ${gptl_shared_sources}
  HEADERS gptl
  MODULES)

if(TICKTREE_HAS_MPI)
  target_sources(ticktree-gptl PRIVATE ranks_mpi.c summary.c)
  target_link_libraries(ticktree-gptl PRIVATE MPI::MPI_C m)
else()
  target_sources(ticktree-gptl PRIVATE ranks_null.c)
endif()

if(TICKTREE_HAS_FORTRAN)
  set(bindings ${PROJECT_SOURCE_DIR}/fortran_bindings/gptl)
  target_sources(ticktree-gptl PRIVATE
    ${bindings}/c_calls.f90 ${bindings}/control.f90 ${bindings}/gptl.f90 ${bindings}/namelist.f90
    ${bindings}/queries.f90 ${bindings}/timers.f90)
  # Threads call these procedures at once. Not every procedure needs each of the included constants.
  target_compile_options(ticktree-gptl PRIVATE
    "$<$<COMPILE_LANG_AND_ID:Fortran,GNU>:-frecursive;-Wno-unused-parameter>")
endif()
