# These run the programs of tests/probes.
if(TICKTREE_HAS_PAPI AND TICKTREE_HAS_HWLOC AND TICKTREE_HAS_JANSSON)
  tt_add_test_program(probes_ranks SOURCES ranks.c LINK ticktree MPI::MPI_C)
  add_dependencies(probes_ranks probes_workload probes_known_processor)
  tt_add_script_test(probes_on_ranks SCRIPT test_ranks.py LABELS nosan)
endif()
