option(TICKTREE_KOKKOS_TESTS "Also test with Debian's Kokkos, from libtrilinos-kokkos-dev" OFF)
if(NOT TARGET ticktree-kokkos)
  return()
endif()

tt_add_test_program(kokkos_events SOURCES events.c LINK ticktree::kokkos)
set_target_properties(kokkos_events PROPERTIES ENABLE_EXPORTS ON)
tt_add_script_test(kokkos SCRIPT test_events.py)

if(NOT TARGET ticktree-cli OR NOT TARGET ticktree-gate)
  return()
endif()

# Only its name matters.
add_library(kokkos_3_core SHARED ../launch/greeter.c)
set_target_properties(kokkos_3_core PROPERTIES OUTPUT_NAME kokkoscore SOVERSION 3.6)
tt_add_test_program(kokkos_variables SOURCES variables.c)
tt_add_test_program(kokkos_3_variables SOURCES variables.c LINK kokkos_3_core)
target_link_options(kokkos_3_variables PRIVATE LINKER:--no-as-needed)

if(TICKTREE_KOKKOS_TESTS)
  enable_language(CXX)
  find_path(TICKTREE_KOKKOS_HEADERS Kokkos_Core.hpp PATH_SUFFIXES trilinos REQUIRED)
  find_library(TICKTREE_KOKKOS_LIBRARY trilinos_kokkoscore REQUIRED)
  tt_add_test_program(kokkos_model SOURCES model.cpp LINK ${TICKTREE_KOKKOS_LIBRARY})
  target_include_directories(kokkos_model SYSTEM PRIVATE ${TICKTREE_KOKKOS_HEADERS})
endif()

tt_add_script_test(kokkos_launch SCRIPT test_launch.py LABELS nosan)
