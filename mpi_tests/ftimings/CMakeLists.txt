if(TARGET ticktree-ftimings AND TARGET ticktree-pmpi AND TARGET MPI::MPI_Fortran)
  tt_add_test_program(ftimings_halo SOURCES ${PROJECT_SOURCE_DIR}/tests/fortran/fake_clock.f90 halo.f90
    LINK ticktree::pmpi ticktree::ftimings fortran_fake_clock MPI::MPI_Fortran)
  tt_add_script_test(ftimings_ranks SCRIPT test_halo.py LABELS mpi nosan)
endif()
