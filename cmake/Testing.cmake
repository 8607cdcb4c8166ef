# How tests are declared. Each runs in a folder of its own.

set(TICKTREE_SHARED_DATA ${PROJECT_SOURCE_DIR}/../shared/data CACHE PATH
    "Recorded input for the tests; those that need it are skipped without it")
set(TICKTREE_TEST_PROGRAMS ${PROJECT_BINARY_DIR}/test-programs)
set(TICKTREE_TEST_WARNINGS -Wall -Wextra)
if(TICKTREE_WERROR)
  list(APPEND TICKTREE_TEST_WARNINGS -Werror)
endif()

# tests-<label> builds only what the tests with that label need.
add_custom_target(tests-fuzz)
foreach(label IN ITEMS mpi threads)
  add_custom_target(tests-${label})
  add_dependencies(tests-${label} ${TICKTREE_LIBRARIES})
  if(TARGET ticktree-cli)
    add_dependencies(tests-${label} ticktree-cli)
  endif()
endforeach()

# tt_add_test_program(<name> SOURCES <file>... [LINK <target>...])
#
# A program in test-programs/, for a script test to run. It may include ticktree's private headers.
function(tt_add_test_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
  add_executable(${name} ${arg_SOURCES})
  target_include_directories(${name} PRIVATE
    ${PROJECT_SOURCE_DIR}/lib ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${name} PRIVATE ${arg_LINK} ticktree_libc)
  target_compile_options(${name} PRIVATE
    "$<$<OR:$<COMPILE_LANGUAGE:C,CXX>,$<COMPILE_LANG_AND_ID:Fortran,GNU>>:${TICKTREE_TEST_WARNINGS}>")
  set_target_properties(${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${TICKTREE_TEST_PROGRAMS}
    Fortran_MODULE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${name}-modules)
endfunction()

# A script may run any program of its folder.
function(tt_add_folder_to_labels)
  get_directory_property(labels TICKTREE_LABELS)
  get_directory_property(targets BUILDSYSTEM_TARGETS)
  foreach(label IN ITEMS mpi threads)
    if(label IN_LIST labels AND targets)
      add_dependencies(tests-${label} ${targets})
    endif()
  endforeach()
endfunction()

function(tt_register_test name labels)
  file(RELATIVE_PATH area ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  if(area MATCHES "^mpi_tests/")
    list(APPEND labels mpi)
  endif()
  set_property(DIRECTORY APPEND PROPERTY TICKTREE_LABELS ${labels})
  cmake_language(DEFER CALL tt_add_folder_to_labels)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${name}-files)
  file(MAKE_DIRECTORY ${folder})
  add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY ${folder})
  set(environment
    PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/support
    PYTHONDONTWRITEBYTECODE=1
    TT_SOURCE=${PROJECT_SOURCE_DIR}
    TT_BUILD=${PROJECT_BINARY_DIR}
    TT_SHARED_DATA=${TICKTREE_SHARED_DATA}
    TT_MPIEXEC=${MPIEXEC_EXECUTABLE})
  if(TICKTREE_SANITIZE)
    # Tests crash on purpose, and expect the signal. libomp is not instrumented, and MPI libraries leak.
    set(keep_signals handle_segv=0:handle_sigbus=0:handle_sigfpe=0:use_sigaltstack=0)
    set(detect_leaks 1)
    if(mpi IN_LIST labels)
      set(detect_leaks 0)
    endif()
    list(APPEND environment
      ASAN_OPTIONS=${keep_signals}:detect_leaks=${detect_leaks}:allocator_may_return_null=1
      TSAN_OPTIONS=${keep_signals}:ignore_noninstrumented_modules=1:halt_on_error=1
      UBSAN_OPTIONS=print_stacktrace=1)
  endif()
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT "${environment}" LABELS "${labels}" TIMEOUT 300 SKIP_RETURN_CODE 77)
endfunction()

# tt_add_unit_test(<name> SOURCES <file>... [LINK <target>...] [LABELS <label>...])
#
# A cmocka program. Without LINK it gets the whole core statically, hidden functions included.
function(tt_add_unit_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK;LABELS")
  if(NOT arg_LINK)
    set(arg_LINK ticktree_internal)
  endif()
  tt_add_test_program(${name} SOURCES ${arg_SOURCES} LINK ${arg_LINK} ${CMOCKA_LIBRARY})
  target_include_directories(${name} SYSTEM PRIVATE ${CMOCKA_INCLUDE_DIR})
  # cmocka 2 deprecates assert_in_range for calls that cmocka 1 lacks. 2.0 misspells the switch.
  target_compile_definitions(${name} PRIVATE CMOCKA_DISABLE_DEPRECTATION_WARNINGS CMOCKA_DISABLE_DEPRECATION_WARNINGS)
  tt_register_test(${name} "unit;${arg_LABELS}" ${name})
endfunction()

# tt_add_script_test(<name> SCRIPT <file.py> [LABELS <label>...])
#
# A Python unittest file that uses tests/support/harness.py.
function(tt_add_script_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "SCRIPT" "LABELS")
  tt_register_test(${name} "script;${arg_LABELS}" ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/${arg_SCRIPT})
endfunction()

# tt_add_fuzzer(<name> SOURCES <file>... SEEDS <folder> [LINK <target>...])
#
# The sources define LLVMFuzzerTestOneInput, and get the offline half of the core. With TICKTREE_FUZZ the
# test fuzzes for TICKTREE_FUZZ_SECONDS; in any other build it replays the seeds.
function(tt_add_fuzzer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "SEEDS" "SOURCES;LINK")
  cmake_path(ABSOLUTE_PATH arg_SEEDS)
  tt_add_test_program(${name} SOURCES ${arg_SOURCES} LINK ticktree_offline ${arg_LINK})
  if(TICKTREE_FUZZ)
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
    add_dependencies(tests-fuzz ${name})
    # libFuzzer adds what it finds to the first folder, which is the test's own.
    tt_register_test(${name} fuzz ${name} -max_total_time=${TICKTREE_FUZZ_SECONDS} -timeout=30 . ${arg_SEEDS})
    math(EXPR timeout "${TICKTREE_FUZZ_SECONDS} + 300")
    set_tests_properties(${name} PROPERTIES TIMEOUT ${timeout})
  else()
    target_sources(${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests/support/replay_seeds.c)
    tt_register_test(${name} seeds ${name} ${arg_SEEDS})
  endif()
endfunction()
