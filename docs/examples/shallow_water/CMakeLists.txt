if(NOT TICKTREE_HAS_MPI OR NOT MPI_Fortran_HAVE_F90_MODULE)
  message(STATUS "ticktree: the shallow_water demo is left out, as it needs Fortran and its module mpi")
  return()
endif()

add_executable(shallow_water grid.f90 parallel.f90 dynamics.f90 physics.f90 main.f90)
tt_compile_as_source(shallow_water)
set_target_properties(shallow_water PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# The wrappers come before MPI, so that the model's MPI calls reach them.
if(TARGET ticktree::pmpi)
  target_link_libraries(shallow_water PRIVATE ticktree::pmpi)
endif()
target_link_libraries(shallow_water PRIVATE ticktree::fortran ticktree::mitgcm MPI::MPI_Fortran)
if(TARGET OpenMP::OpenMP_Fortran)
  target_link_libraries(shallow_water PRIVATE OpenMP::OpenMP_Fortran)
endif()
