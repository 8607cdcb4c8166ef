if(TICKTREE_HAS_JANSSON)
  tt_add_test_program(interval_model SOURCES model.c LINK ticktree MPI::MPI_C)
  tt_add_script_test(mpi_intervals SCRIPT test_intervals.py)
endif()
