# Finds the optional parts. TICKTREE_HAS_<PART> says which this build has.

include(CheckLanguage)
include(CheckSymbolExists)

find_package(Threads REQUIRED)

# The whole C library. Before glibc 2.34, as on RHEL 8, threads, timers and dlsym are in libraries of their own.
add_library(ticktree_libc INTERFACE IMPORTED GLOBAL)
target_link_libraries(ticktree_libc INTERFACE Threads::Threads ${CMAKE_DL_LIBS} rt m)

if(TICKTREE_FORTRAN)
  check_language(Fortran)
  if(CMAKE_Fortran_COMPILER)
    enable_language(Fortran)
    set(TICKTREE_HAS_FORTRAN ON)
  endif()
endif()

if(TICKTREE_MPI)
  find_package(MPI)
  set(TICKTREE_HAS_MPI ${MPI_C_FOUND})
  if(MPI_Fortran_FOUND AND MPI_Fortran_COMPILE_OPTIONS AND CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
    # FindMPI would give MPICH's Fortran flags to the C files of a mixed target too.
    set_property(TARGET MPI::MPI_Fortran PROPERTY INTERFACE_COMPILE_OPTIONS
                 "$<$<COMPILE_LANGUAGE:Fortran>:${MPI_Fortran_COMPILE_OPTIONS}>")
  endif()
endif()

if(TICKTREE_OPENMP)
  find_package(OpenMP)
  set(TICKTREE_HAS_OPENMP ON) # the library binds to the program's runtime, so it needs none here
endif()

# Defines the target ticktree_<part> for a plain C library.
function(tt_find_library part header library)
  if(NOT TICKTREE_${part})
    return()
  endif()
  find_path(${part}_INCLUDE_DIR ${header})
  find_library(${part}_LIBRARY ${library})
  if(${part}_INCLUDE_DIR AND ${part}_LIBRARY)
    add_library(ticktree_${part} INTERFACE IMPORTED GLOBAL)
    target_include_directories(ticktree_${part} INTERFACE ${${part}_INCLUDE_DIR})
    target_link_libraries(ticktree_${part} INTERFACE ${${part}_LIBRARY})
    set(TICKTREE_HAS_${part} ON PARENT_SCOPE)
  endif()
endfunction()

tt_find_library(PAPI papi.h papi)
tt_find_library(HWLOC hwloc.h hwloc)
tt_find_library(JANSSON jansson.h jansson)
tt_find_library(LIBDW elfutils/libdwfl.h dw)

# Only the command links simdjson, and with it C++.
if(TICKTREE_HAS_JANSSON)
  tt_find_library(SIMDJSON simdjson.h simdjson)
endif()
if(TICKTREE_HAS_SIMDJSON)
  check_language(CXX)
  if(CMAKE_CXX_COMPILER)
    enable_language(CXX)
  else()
    message(STATUS "ticktree: simdjson is left out, as there is no C++ compiler")
    set(TICKTREE_HAS_SIMDJSON OFF)
  endif()
endif()

# Clusters still carry hwloc 1.11 and 2.0, which lack this call.
function(tt_leave_out_old_hwloc)
  set(CMAKE_REQUIRED_INCLUDES ${HWLOC_INCLUDE_DIR})
  set(CMAKE_REQUIRED_QUIET ON)
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY) # only the header is in question
  check_symbol_exists(hwloc_topology_set_components hwloc.h TT_HWLOC_IS_RECENT)
  if(NOT TT_HWLOC_IS_RECENT)
    message(STATUS "ticktree: hwloc is left out, as the one in ${HWLOC_INCLUDE_DIR} is older than 2.1")
    set(TICKTREE_HAS_HWLOC OFF PARENT_SCOPE)
  endif()
  unset(TT_HWLOC_IS_RECENT CACHE) # the user may name another next time
endfunction()

if(TICKTREE_HAS_HWLOC)
  tt_leave_out_old_hwloc()
endif()

set(TICKTREE_FOUND_PARTS "")
foreach(part IN LISTS TICKTREE_PARTS)
  if(TICKTREE_HAS_${part})
    list(APPEND TICKTREE_FOUND_PARTS ${part})
  endif()
endforeach()

if(TICKTREE_BUILD_TESTS)
  find_path(CMOCKA_INCLUDE_DIR cmocka.h)
  find_library(CMOCKA_LIBRARY cmocka)
  find_package(Python3 COMPONENTS Interpreter)
  if(NOT CMOCKA_INCLUDE_DIR OR NOT CMOCKA_LIBRARY OR NOT Python3_FOUND)
    message(STATUS "ticktree: the tests are left out, as they need cmocka and Python 3")
    set(TICKTREE_BUILD_TESTS OFF)
  endif()
endif()
