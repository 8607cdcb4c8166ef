# The gate of `ticktree run`. It is loaded into every process of a job, so it needs only the C library.
if(NOT BUILD_SHARED_LIBS)
  return()
endif()

set(mpi_soname "")
foreach(library IN LISTS MPI_C_LIBRARIES)
  execute_process(COMMAND ${CMAKE_OBJDUMP} -p ${library} OUTPUT_VARIABLE headers ERROR_QUIET)
  if(TICKTREE_HAS_MPI AND NOT mpi_soname AND headers MATCHES "SONAME +(libmpi[^\n]*)")
    set(mpi_soname ${CMAKE_MATCH_1})
  endif()
endforeach()

add_library(ticktree-gate MODULE gate.c)
tt_compile_as_source(ticktree-gate)
target_compile_definitions(ticktree-gate PRIVATE
  TT_MPI_SONAME="${mpi_soname}" TT_CORE_FILE="$<TARGET_FILE_NAME:ticktree>")
if(TICKTREE_SANITIZE OR TICKTREE_FUZZ)
  target_compile_options(ticktree-gate PRIVATE -fno-sanitize=all)
  target_link_options(ticktree-gate PRIVATE -fno-sanitize=all)
endif()
install(TARGETS ticktree-gate LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})
