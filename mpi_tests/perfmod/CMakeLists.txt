if(TICKTREE_HAS_FORTRAN AND TARGET MPI::MPI_Fortran AND TARGET ticktree-pmpi)
  tt_add_test_program(perfmod_ranks SOURCES ${PROJECT_SOURCE_DIR}/tests/perfmod/player.F90
    LINK ticktree-pmpi ticktree-perfmod MPI::MPI_Fortran)
  target_compile_definitions(perfmod_ranks PRIVATE WITH_MPI)
  tt_add_script_test(perfmod_on_ranks SCRIPT test_ranks.py)
endif()
