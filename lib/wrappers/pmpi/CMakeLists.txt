if(NOT TICKTREE_HAS_MPI OR MPI_C_VERSION VERSION_LESS 3.1)
  return()
endif()

tt_add_library(pmpi DESCRIPTION "Times MPI calls as regions, and estimates waiting" KEEP_LINKED
  SOURCES binding_c.c bytes.c collective_keys.c destinations.c effects.c life.c members.c next.c number_map.c
          receives.c sites.c)
target_link_libraries(ticktree-pmpi PRIVATE MPI::MPI_C Threads::Threads)
# MPI keeps pointers to the attribute callbacks. Its Fortran libraries must load, though we name nothing in them.
target_link_options(ticktree-pmpi PRIVATE LINKER:-z,nodelete LINKER:--no-as-needed)
if(NOT BUILD_SHARED_LIBS)
  target_compile_definitions(ticktree-pmpi PRIVATE TT_WRAPPERS_ARE_STATIC)
endif()

include(CheckFunctionExists)
include(CheckSymbolExists)
set(CMAKE_REQUIRED_LIBRARIES MPI::MPI_C)
set(CMAKE_REQUIRED_QUIET ON)

# The version does not tell: Open MPI 5 has most of MPI 4, and calls itself 3.1.
set(parts SESSIONS PERSISTENT_COLLECTIVES ISENDRECV PARTITIONS LARGE_COUNTS)
set(signs MPI_Session_init MPI_Barrier_init MPI_Isendrecv MPI_Parrived MPI_Send_c)
foreach(part symbol IN ZIP_LISTS parts signs)
  check_symbol_exists(${symbol} mpi.h TICKTREE_MPI_HAS_${part})
  if(TICKTREE_MPI_HAS_${part})
    target_compile_definitions(ticktree-pmpi PRIVATE TT_MPI_HAS_${part})
  endif()
endforeach()
if(TICKTREE_MPI_HAS_LARGE_COUNTS)
  target_sources(ticktree-pmpi PRIVATE binding_c_large.c)
endif()

if(NOT MPI_Fortran_FOUND)
  return()
endif()

set(CMAKE_REQUIRED_LIBRARIES ${MPI_Fortran_LIBRARIES} ${MPI_C_LIBRARIES})
foreach(symbol pmpi_send_ mpi_fortran_in_place_ MPIR_F_MPI_IN_PLACE
               pmpi_barrier_f08_ pmpir_barrier_f08_ mpi_send_f08ts_ pmpi_ineighbor_alltoallv_f08_)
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
    $<$<BOOL:${TICKTREE_MPI_HAS_pmpi_ineighbor_alltoallv_f08_}>:TT_F08_HAS_ALL_TWINS>
    $<$<BOOL:${TICKTREE_MPI_HAS_mpi_send_f08ts_}>:TT_F08_DESCRIPTORS>)
endif()
