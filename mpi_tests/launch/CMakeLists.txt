if(NOT TARGET ticktree-cli OR NOT TARGET ticktree-gate OR NOT TARGET ticktree-pmpi)
  return()
endif()

tt_add_test_program(launch_ranks SOURCES ranks.c LINK MPI::MPI_C ${CMAKE_DL_LIBS})
tt_add_test_program(launch_ranks_wrapped SOURCES ranks.c LINK ticktree::pmpi MPI::MPI_C ${CMAKE_DL_LIBS})
add_dependencies(launch_ranks launch_other_mpi launch_plain)
tt_add_script_test(mpi_launch SCRIPT test_launch.py LABELS nosan)
