tt_add_test_program(cpu_truth SOURCES cpu_truth.c LINK ticktree)
tt_add_script_test(probes_cpu_time SCRIPT test_cpu_time.py LABELS nosan)

if(TARGET ticktree-cli)
  tt_add_script_test(probes_reports SCRIPT test_reports.py)
endif()
tt_add_unit_test(test_crowding SOURCES test_crowding.c)

tt_add_test_program(probes_workload SOURCES workload.c LINK ticktree $<TARGET_NAME_IF_EXISTS:ticktree_PAPI>)
if(TICKTREE_HAS_PAPI)
  target_compile_definitions(probes_workload PRIVATE WITH_PAPI)
  add_library(probes_known_processor MODULE known_processor.c)
  target_link_libraries(probes_known_processor PRIVATE ${CMAKE_DL_LIBS})
  set_target_properties(probes_known_processor PROPERTIES
    PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${TICKTREE_TEST_PROGRAMS})
  tt_add_script_test(probes_counters SCRIPT test_counters.py LABELS nosan)
  tt_add_script_test(probes_gptl_events SCRIPT test_gptl_events.py LABELS nosan)
endif()
tt_add_script_test(probes_memory_and_placement SCRIPT test_memory_and_placement.py LABELS nosan)
