if(NOT TICKTREE_CLUSTER_TESTS)
  return()
endif()
if(NOT TICKTREE_HAS_JANSSON OR NOT TARGET ticktree-pmpi)
  message(FATAL_ERROR "TICKTREE_CLUSTER_TESTS needs jansson and the MPI wrappers")
endif()

tt_add_test_program(cluster_model SOURCES model.c LINK ticktree MPI::MPI_C)
tt_add_test_program(cluster_model_wrapped SOURCES model.c LINK ticktree::pmpi MPI::MPI_C)
tt_add_script_test(cluster_hosts SCRIPT test_hosts.py LABELS nosan)

set(TICKTREE_SLURM_ROOT "" CACHE PATH "Where Debian's Slurm packages are unpacked, for the test under Slurm")
if(TICKTREE_SLURM_ROOT)
  tt_add_script_test(cluster_slurm SCRIPT test_slurm.py LABELS nosan)
  set_property(TEST cluster_slurm APPEND PROPERTY ENVIRONMENT TT_SLURM_ROOT=${TICKTREE_SLURM_ROOT})
  set_tests_properties(cluster_slurm PROPERTIES TIMEOUT 900) # Slurm's shortest time limit is a minute
endif()
