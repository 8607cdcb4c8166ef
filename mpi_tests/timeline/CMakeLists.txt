if(TARGET ticktree-pmpi AND TARGET ticktree-openmp AND TARGET ticktree-io AND TARGET OpenMP::OpenMP_C
   AND TARGET ticktree-cli)
  tt_add_test_program(timeline_model SOURCES model.c
    LINK ticktree::pmpi ticktree::openmp ticktree::io MPI::MPI_C OpenMP::OpenMP_C)
  tt_add_script_test(mpi_timeline SCRIPT test_timeline.py)
endif()
