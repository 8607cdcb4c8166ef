if(TARGET ticktree-ftimings AND TARGET ticktree-pmpi AND TARGET MPI::MPI_Fortran)
  tt_add_test_program(ftimings_halo SOURCES halo.f90 ${PROJECT_SOURCE_DIR}/tests/ftimings/support.c
    LINK ticktree::pmpi ticktree::ftimings MPI::MPI_Fortran)
  tt_add_script_test(ftimings_ranks SCRIPT test_halo.py LABELS mpi nosan)
endif()
