cmake_minimum_required(VERSION 3.20)

# The header is the one place that states the version.
file(STRINGS include/ticktree/ticktree.h version_lines REGEX "^#define TICKTREE_VERSION_")
string(REGEX MATCHALL "[0-9]+" version_parts "${version_lines}")
list(JOIN version_parts . version)

project(ticktree VERSION ${version} LANGUAGES C
        DESCRIPTION "Times named regions of MPI+OpenMP programs, and says where the time went")

include(cmake/Options.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Libraries.cmake)

add_subdirectory(lib)
if(TICKTREE_HAS_FORTRAN)
  add_subdirectory(fortran_bindings)
endif()
include(cmake/Install.cmake)

if(TICKTREE_BUILD_TESTS)
  enable_testing()
  include(cmake/Testing.cmake)
  tt_add_subdirectories(tests)
  if(TICKTREE_HAS_MPI)
    tt_add_subdirectories(mpi_tests)
  endif()
endif()
if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  tt_add_subdirectories(docs/examples)
  include(cmake/Archives.cmake)
endif()
include(cmake/Summary.cmake)
