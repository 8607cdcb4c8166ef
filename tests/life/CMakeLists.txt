tt_add_test_program(life_scenarios SOURCES scenarios.c LINK ticktree_internal)

tt_add_test_program(every_call_off SOURCES every_call.c)
target_compile_definitions(every_call_off PRIVATE TICKTREE_OFF)

include(CheckLanguage)
check_language(CXX)
if(CMAKE_CXX_COMPILER)
  enable_language(CXX)
  file(GENERATE OUTPUT every_call.cpp CONTENT "#include \"${CMAKE_CURRENT_SOURCE_DIR}/every_call.c\"\n")
  tt_add_test_program(every_call_cxx SOURCES ${CMAKE_CURRENT_BINARY_DIR}/every_call.cpp LINK ticktree)
endif()

if(BUILD_SHARED_LIBS)
  tt_add_test_program(plugin_host SOURCES plugin_host.c LINK ${CMAKE_DL_LIBS})
  add_library(plugin MODULE plugin.c)
  target_link_libraries(plugin PRIVATE ticktree)
  set_target_properties(plugin PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${TICKTREE_TEST_PROGRAMS})
  add_dependencies(plugin_host plugin)
endif()

tt_add_script_test(life_cycle SCRIPT test_life.py)
# The sanitizers take the fatal signals for themselves, and cannot live under a limit on address space.
tt_add_script_test(life_deaths SCRIPT test_deaths.py LABELS nosan)

tt_add_test_program(life_hosts SOURCES hosts.c LINK ticktree_internal)
if(TICKTREE_HAS_OPENMP AND TARGET OpenMP::OpenMP_C)
  target_link_libraries(life_hosts PRIVATE OpenMP::OpenMP_C)
endif()
tt_add_script_test(life_hosts_endings SCRIPT test_hosts.py LABELS nosan)

tt_add_test_program(life_neighbours SOURCES neighbours.c LINK ticktree)
tt_add_script_test(life_folder SCRIPT test_folder.py)
tt_add_unit_test(snapshot_schedule SOURCES test_snapshot_schedule.c)

tt_add_test_program(life_handler_safety SOURCES handler_safety.c LINK ticktree_internal)
target_link_options(life_handler_safety PRIVATE
  LINKER:--wrap=strerror,--wrap=timer_create,--wrap=vsnprintf,--wrap=qsort)
