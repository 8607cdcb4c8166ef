if(TARGET ticktree-pmpi AND TARGET ticktree-io)
  tt_add_test_program(mpi_files SOURCES files.c LINK ticktree::io ticktree::pmpi MPI::MPI_C)
  tt_add_script_test(mpi_io SCRIPT test_files.py LABELS nosan)
endif()
