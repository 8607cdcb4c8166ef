if(TICKTREE_HAS_MPI)
  tt_add_test_program(bench_finalize_ranks SOURCES finalize_ranks.c LINK ticktree MPI::MPI_C ${CMAKE_DL_LIBS})
  set_target_properties(bench_finalize_ranks PROPERTIES EXCLUDE_FROM_ALL ON)
  add_dependencies(bench bench_finalize_ranks)
  target_sources(bench PRIVATE finalize.c)
  target_compile_definitions(bench PRIVATE
    "FINALIZE_MPIEXEC=\"${MPIEXEC_EXECUTABLE}\""
    "FINALIZE_PYTHON=\"${Python3_EXECUTABLE}\""
    "FINALIZE_SIMULATION=\"${PROJECT_SOURCE_DIR}/mpi_tests/scale/simulation.py\"")
endif()
