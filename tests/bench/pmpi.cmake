if(TARGET ticktree-pmpi)
  target_sources(bench PRIVATE pmpi.c)
  target_link_libraries(bench PRIVATE ticktree::pmpi MPI::MPI_C)
endif()
