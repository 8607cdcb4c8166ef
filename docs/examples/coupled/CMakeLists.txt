if(NOT TARGET ticktree::pmpi)
  message(STATUS "ticktree: the coupled demo is left out, as it needs the MPI wrappers")
  return()
endif()

add_executable(coupled coupled.c)
tt_compile_as_source(coupled)
set_target_properties(coupled PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
target_link_libraries(coupled PRIVATE ticktree::pmpi ticktree::ticktree MPI::MPI_C)
