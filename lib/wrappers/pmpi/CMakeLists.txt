if(NOT TICKTREE_HAS_MPI OR MPI_C_VERSION VERSION_LESS 3.1)
  return()
endif()

tt_add_library(pmpi DESCRIPTION "Times MPI calls as regions, and estimates waiting" KEEP_LINKED
  SOURCES binding_c.c bytes.c collective_keys.c effects.c number_map.c)
target_link_libraries(ticktree-pmpi PRIVATE MPI::MPI_C Threads::Threads)
# MPI keeps pointers to the attribute callbacks.
target_link_options(ticktree-pmpi PRIVATE LINKER:-z,nodelete)

if(NOT MPI_Fortran_FOUND)
  return()
endif()

include(CheckFunctionExists)
set(CMAKE_REQUIRED_LIBRARIES ${MPI_Fortran_LIBRARIES} ${MPI_C_LIBRARIES})
set(CMAKE_REQUIRED_QUIET ON)
foreach(symbol pmpi_send_ mpi_fortran_in_place_ MPIR_F_MPI_IN_PLACE
               pmpi_barrier_f08_ pmpir_barrier_f08_ mpi_send_f08ts_)
  check_function_exists(${symbol} TICKTREE_MPI_HAS_${symbol})
endforeach()

# No standard lets C recognise Fortran's MPI_IN_PLACE, so this needs one of the two families of MPI.
if(NOT TICKTREE_MPI_HAS_pmpi_send_
   OR NOT (TICKTREE_MPI_HAS_mpi_fortran_in_place_ OR TICKTREE_MPI_HAS_MPIR_F_MPI_IN_PLACE))
  message(STATUS "ticktree: this MPI's Fortran calls are timed only if they go through its C names")
  return()
endif()
target_sources(ticktree-pmpi PRIVATE binding_mpif.c)
target_link_libraries(ticktree-pmpi PRIVATE ${MPI_Fortran_LIBRARIES})

if(TICKTREE_MPI_HAS_pmpi_barrier_f08_ OR TICKTREE_MPI_HAS_pmpir_barrier_f08_)
  target_sources(ticktree-pmpi PRIVATE binding_f08.c)
  target_compile_definitions(ticktree-pmpi PRIVATE
    TT_F08_PROFILING=$<IF:$<BOOL:${TICKTREE_MPI_HAS_pmpi_barrier_f08_}>,pmpi,pmpir>
    $<$<BOOL:${TICKTREE_MPI_HAS_mpi_send_f08ts_}>:TT_F08_DESCRIPTORS>)
endif()
