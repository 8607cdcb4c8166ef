# The core is two sets of objects. The offline ones work on plain data, and need no MPI; the live ones record.

# Adds the real file of an optional part, with what it links, or else its null file.
function(tt_choose_source target part real null)
  if(TICKTREE_HAS_${part})
    target_sources(${target} PRIVATE ${real})
    target_link_libraries(${target} PUBLIC ${ARGN})
  else()
    target_sources(${target} PRIVATE ${null})
  endif()
endfunction()

file(GLOB offline_sources CONFIGURE_DEPENDS base/*.c profile/*.c analysis/*.c findings/*.c results/*.c report/*.c)
list(FILTER offline_sources EXCLUDE REGEX "/json_read_[a-z]+\\.c$")
include(report/page/template.cmake)
tt_embed_page(page page_template)
add_library(ticktree_offline OBJECT ${offline_sources} report/page/page.c ${page_template})
tt_compile_as_source(ticktree_offline)
target_link_libraries(ticktree_offline PUBLIC ticktree_libc)
tt_choose_source(ticktree_offline JANSSON profile/json_read_jansson.c profile/json_read_null.c ticktree_JANSSON)

file(GLOB live_sources CONFIGURE_DEPENDS calls/*.c record/*.c runtime/*.c symbols/*.c)
list(FILTER live_sources EXCLUDE REGEX "/(init_mpi|sources_)[a-z_]*\\.c$")
add_library(ticktree_live OBJECT ${live_sources})
tt_compile_as_source(ticktree_live)
# Pairing two pointer stores into a vector takes more instructions than it saves.
target_compile_options(ticktree_live PRIVATE $<$<C_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
target_link_libraries(ticktree_live PUBLIC ${CMAKE_DL_LIBS})
include(probes/sources.cmake)
tt_choose_source(ticktree_live LIBDW symbols/sources_libdw.c symbols/sources_null.c ticktree_LIBDW)

# The command takes the null link, so that it runs on a login node without MPI.
add_library(ticktree_no_mpi OBJECT mpi/link_null.c calls/init_mpi_null.c)
tt_compile_as_source(ticktree_no_mpi)
add_library(ticktree_mpi_link OBJECT)
tt_compile_as_source(ticktree_mpi_link)
tt_choose_source(ticktree_mpi_link MPI
                 "mpi/link.c;mpi/communicator.c;mpi/errors.c;mpi/joined_write.c;mpi/open_mpi_abort.c;mpi/reduce.c;calls/init_mpi.c"
                 "mpi/link_null.c;calls/init_mpi_null.c" MPI::MPI_C)

add_library(ticktree)
tt_publish_library(ticktree ticktree "${PROJECT_DESCRIPTION}")
target_link_libraries(ticktree PRIVATE ticktree_offline ticktree_live ticktree_mpi_link)
target_include_directories(ticktree PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
# Handlers and thread destructors point into the library, so dlclose must leave it loaded.
target_link_options(ticktree PRIVATE LINKER:-z,nodelete LINKER:-Bsymbolic-functions)
set(version_script ${CMAKE_CURRENT_BINARY_DIR}/ticktree.map)
configure_file(${PROJECT_SOURCE_DIR}/cmake/ticktree.map.in ${version_script} @ONLY)
target_link_options(ticktree PRIVATE -Wl,--version-script=${version_script})
set_target_properties(ticktree PROPERTIES LINK_DEPENDS ${version_script})

# For tests and benchmarks that reach hidden functions.
add_library(ticktree_internal STATIC EXCLUDE_FROM_ALL)
target_link_libraries(ticktree_internal PUBLIC ticktree_offline ticktree_live ticktree_mpi_link)

if(TICKTREE_HAS_JANSSON)
  add_subdirectory(cli)
endif()
add_subdirectory(launch)
tt_add_subdirectories(wrappers)
tt_add_subdirectories(dropin)
