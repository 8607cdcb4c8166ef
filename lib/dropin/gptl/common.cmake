# What GPTL 8 and the fork under perf_mod have in common: see generation.h.
include(${CMAKE_CURRENT_LIST_DIR}/../gptl_shared/sources.cmake)

function(tt_add_common_gptl target)
  set(sources errors.c events.c extremes.c life.c options.c outline.c queries.c)
  if(TICKTREE_HAS_MPI)
    list(APPEND sources ranks_mpi.c)
    target_link_libraries(${target} PRIVATE MPI::MPI_C)
  else()
    list(APPEND sources ranks_null.c)
  endif()
  list(TRANSFORM sources PREPEND ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/)
  target_sources(${target} PRIVATE ${sources} ${gptl_shared_sources})

  if(TICKTREE_HAS_FORTRAN)
    set(bindings ${PROJECT_SOURCE_DIR}/fortran_bindings/gptl)
    target_sources(${target} PRIVATE
      ${bindings}/c_calls.f90 ${bindings}/control.f90 ${bindings}/queries.f90 ${bindings}/timers.f90)
    # Threads call these procedures at once. Not every procedure needs each of the included constants.
    target_compile_options(${target} PRIVATE
      "$<$<COMPILE_LANG_AND_ID:Fortran,GNU>:-frecursive;-Wno-unused-parameter>")
  endif()
endfunction()
