if(TARGET ticktree-pmpi)
  tt_add_test_program(late_rank SOURCES late_rank.c LINK ticktree::pmpi MPI::MPI_C)
  tt_add_script_test(mpi_waiting SCRIPT test_waiting.py LABELS mpi nosan)
endif()
