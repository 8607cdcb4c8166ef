tt_add_test_program(scale_real_ranks SOURCES real_ranks.c model.c LINK ticktree MPI::MPI_C)
tt_add_test_program(scale_joined_ranks SOURCES joined_ranks.c LINK ticktree MPI::MPI_C)
tt_add_test_program(scale_posing_ranks SOURCES posing_ranks.c LINK ticktree MPI::MPI_C)
tt_add_test_program(scale_taken_descriptor SOURCES taken_descriptor.c LINK ticktree MPI::MPI_C)
tt_add_script_test(folder_operations SCRIPT test_folder_operations.py LABELS nosan)
if(TICKTREE_HAS_HWLOC)
  tt_add_test_program(scale_topology_ranks SOURCES topology_ranks.c LINK ticktree MPI::MPI_C)
  tt_add_script_test(topology_once SCRIPT test_topology_once.py)
endif()
tt_add_script_test(rank_files SCRIPT test_rank_files.py LABELS mpi)
tt_add_script_test(joined_file SCRIPT test_joined_file.py LABELS mpi)
tt_add_script_test(simulated_ranks SCRIPT test_simulated_ranks.py LABELS nosan)

find_path(SMPI_INCLUDE_DIR smpi/smpi.h)
find_library(SMPI_LIBRARY simgrid)
if(NOT SMPI_INCLUDE_DIR OR NOT SMPI_LIBRARY OR TICKTREE_SANITIZE OR CMAKE_CROSSCOMPILING)
  return()
endif()

# SimGrid loads a copy of the program for each rank, so the library must be inside it. The offline objects
# serve as they are. The live ones and the arena are compiled again: for SimGrid's MPI, with the null probes,
# and with a TLS model that has room for thousands of copies.
set(lib ${PROJECT_SOURCE_DIR}/lib)
get_target_property(live_sources ticktree_live SOURCES)
list(TRANSFORM live_sources PREPEND ${lib}/ REGEX "^(probes|symbols)/")
list(TRANSFORM live_sources REPLACE "_(papi|hwloc|libdw)\\.c$" _null.c)
list(FILTER live_sources EXCLUDE REGEX "/papi_[a-z]+\\.c$")
get_target_property(link_sources ticktree_mpi_link SOURCES)
list(TRANSFORM link_sources PREPEND ${lib}/)
add_library(scale_simulated_ranks MODULE
  simulated_ranks.c model.c ${live_sources} ${link_sources} ${lib}/base/arena.c
  $<FILTER:$<TARGET_OBJECTS:ticktree_offline>,EXCLUDE,/arena.c>)
target_include_directories(scale_simulated_ranks PRIVATE
  ${lib} ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/tests)
target_include_directories(scale_simulated_ranks SYSTEM PRIVATE ${SMPI_INCLUDE_DIR}/smpi ${SMPI_INCLUDE_DIR})
# Unoptimised, it builds faster, and simulated time is the same.
target_compile_options(scale_simulated_ranks PRIVATE
  -O0 -g0 -Wall -Wextra -UTT_TLS_MODEL "-DTT_TLS_MODEL=\"global-dynamic\"")
target_link_libraries(scale_simulated_ranks PRIVATE $<TARGET_PROPERTY:ticktree_offline,INTERFACE_LINK_LIBRARIES> ${SMPI_LIBRARY})
target_link_options(scale_simulated_ranks PRIVATE
  -s LINKER:-z,defs,--wrap=mmap,--wrap=munmap,--wrap=gethostname,--wrap=PMPI_Recv,--wrap=PMPI_Comm_set_attr
  LINKER:--wrap=PMPI_File_open,--wrap=PMPI_File_write_at,--wrap=PMPI_File_close
  LINKER:--wrap=PMPI_File_get_errhandler,--wrap=PMPI_File_set_errhandler,--wrap=PMPI_Test)
set_target_properties(scale_simulated_ranks PROPERTIES
  PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${TICKTREE_TEST_PROGRAMS})

if(TARGET bench)
  add_dependencies(bench scale_simulated_ranks)
endif()
