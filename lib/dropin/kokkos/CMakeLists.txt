# Kokkos opens a tool by its file's name.
if(NOT BUILD_SHARED_LIBS)
  return()
endif()

tt_add_library(kokkos
  DESCRIPTION "A Kokkos tool that makes ticktree's regions of Kokkos's regions, kernels, copies and fences"
  SOURCES names.c tool.c)
