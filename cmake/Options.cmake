# What a user can choose when configuring.

include(GNUInstallDirs)

set(TICKTREE_PARTS MPI OPENMP FORTRAN PAPI HWLOC JANSSON SIMDJSON LIBDW)
if(NOT CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR AND NOT CMAKE_Fortran_COMPILER_LOADED)
  option(TICKTREE_FORTRAN "Use FORTRAN if it is found" OFF) # inside a project that has no use for it
endif()
foreach(part IN LISTS TICKTREE_PARTS)
  option(TICKTREE_${part} "Use ${part} if it is found" ON)
endforeach()

set(TICKTREE_INSTALL_MODULEDIR ${CMAKE_INSTALL_INCLUDEDIR}/ticktree CACHE STRING
    "Where Fortran modules are installed, in a folder for each library")
set(TICKTREE_TLS_MODEL initial-exec CACHE STRING
    "initial-exec is fastest; use global-dynamic where the library is loaded hundreds of times")
set(TICKTREE_SANITIZE "" CACHE STRING "Sanitizers for a test build, such as address,undefined or thread")
option(TICKTREE_FUZZ "Build the fuzz targets with libFuzzer; needs clang, and TICKTREE_SANITIZE" OFF)
set(TICKTREE_FUZZ_SECONDS 5 CACHE STRING "How long each fuzz test runs")
option(TICKTREE_CLUSTER_TESTS "Add the tests on several hosts and under Slurm, which need root" OFF)
option(TICKTREE_WERROR "Treat warnings in ticktree's own sources as errors" OFF)

set(TICKTREE_BUILD_TESTS OFF)
if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  option(BUILD_SHARED_LIBS "Build shared libraries" ON)
  option(BUILD_TESTING "Build the tests, if cmocka and Python are found" ON)
  set(TICKTREE_BUILD_TESTS ${BUILD_TESTING})
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
add_compile_definitions(_GNU_SOURCE "TT_TLS_MODEL=\"${TICKTREE_TLS_MODEL}\"")

if(TICKTREE_SANITIZE)
  add_compile_options(-fsanitize=${TICKTREE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${TICKTREE_SANITIZE})
  add_compile_definitions(TT_SANITIZED)
  if(TICKTREE_SANITIZE MATCHES address)
    add_compile_definitions(TT_ADDRESS_SANITIZER)
  endif()
endif()
if(TICKTREE_FUZZ)
  add_compile_options($<$<COMPILE_LANGUAGE:C>:-fsanitize=fuzzer-no-link>)
endif()

# What is installed finds ticktree's libraries wherever the prefix is moved to, and MPI or PAPI where they
# were when it was built.
file(RELATIVE_PATH libraries_from_programs ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
list(PREPEND CMAKE_INSTALL_RPATH $ORIGIN $ORIGIN/${libraries_from_programs})
if(NOT DEFINED CMAKE_INSTALL_RPATH_USE_LINK_PATH)
  set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
endif()
