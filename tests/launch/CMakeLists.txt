if(NOT TARGET ticktree-cli OR NOT TARGET ticktree-gate)
  return()
endif()

tt_add_test_program(launch_plain SOURCES subject.c)
if(TARGET ticktree-openmp AND TARGET OpenMP::OpenMP_C)
  tt_add_test_program(launch_openmp SOURCES subject.c LINK OpenMP::OpenMP_C)
endif()

tt_add_test_program(launch_linked SOURCES timed.c LINK ticktree)
tt_add_test_program(launch_own_copy SOURCES timed.c LINK ticktree_internal)
tt_add_test_program(launch_gptl SOURCES timed.c LINK ticktree::gptl)
target_compile_definitions(launch_gptl PRIVATE WITH_GPTL)

include(CheckLinkerFlag)
check_linker_flag(C -static TICKTREE_CAN_LINK_STATICALLY)
if(TICKTREE_CAN_LINK_STATICALLY AND NOT TICKTREE_SANITIZE AND NOT TICKTREE_FUZZ)
  add_executable(launch_static static.c)
  target_link_options(launch_static PRIVATE -static)
  set_target_properties(launch_static PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${TICKTREE_TEST_PROGRAMS})
endif()

# It has the name of an MPI that no build of the tests uses.
add_library(launch_other_mpi SHARED greeter.c)
add_library(launch_greeter MODULE greeter.c)
set_target_properties(launch_other_mpi PROPERTIES OUTPUT_NAME mpi_ibm SOVERSION 3)
set_target_properties(launch_other_mpi launch_greeter PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${TICKTREE_TEST_PROGRAMS})
if(TICKTREE_HAS_MPI)
  tt_add_test_program(launch_on_other_mpi SOURCES subject.c LINK launch_other_mpi)
  target_link_options(launch_on_other_mpi PRIVATE LINKER:--no-as-needed)
endif()

add_library(launch_large_library SHARED thread_locals.c)
tt_add_test_program(launch_thread_locals SOURCES subject.c LINK launch_large_library)
target_link_options(launch_thread_locals PRIVATE LINKER:--no-as-needed)

# A library with a sanitizer cannot be preloaded into a program without it.
tt_add_script_test(launch SCRIPT test_launch.py LABELS nosan)
set_property(TEST launch APPEND PROPERTY ENVIRONMENT TT_CMAKE=${CMAKE_COMMAND})
