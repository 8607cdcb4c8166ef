# The wrappers bind when a program is loaded, by symbol version, which an archive cannot do.
if(NOT TICKTREE_HAS_OPENMP OR NOT BUILD_SHARED_LIBS)
  return()
endif()

tt_add_library(openmp DESCRIPTION "Measures what OpenMP threads lose" KEEP_LINKED
  VERSION_SCRIPT ${CMAKE_CURRENT_SOURCE_DIR}/libgomp.map
  SOURCES constructs.c gomp_next.c gomp_tasks.c gomp_teams.c gomp_waits.c ompt.c unmeasured.c)
target_link_libraries(ticktree-openmp PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
# The runtime keeps pointers to the callbacks.
target_link_options(ticktree-openmp PRIVATE LINKER:-z,nodelete)
