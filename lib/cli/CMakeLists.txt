# The command. It links no MPI, so that it works on a login node.

add_library(ticktree_fast_json OBJECT)
tt_compile_as_source(ticktree_fast_json)
tt_choose_source(ticktree_fast_json SIMDJSON fast_json_simdjson.cpp fast_json_null.c ticktree_SIMDJSON)
set_target_properties(ticktree_fast_json PROPERTIES CXX_STANDARD 17)

file(GLOB sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/fast_json_null\\.c$")
add_executable(ticktree-cli ${sources})
tt_compile_as_source(ticktree-cli)
target_link_libraries(ticktree-cli PRIVATE ticktree_offline ticktree_live ticktree_no_mpi ticktree_fast_json)
set_target_properties(ticktree-cli PROPERTIES
  OUTPUT_NAME ticktree RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

file(GLOB additions CONFIGURE_DEPENDS *.cmake)
foreach(addition IN LISTS additions)
  include(${addition})
endforeach()

configure_file(${PROJECT_SOURCE_DIR}/docs/ticktree.1.in ticktree.1 @ONLY)
install(TARGETS ticktree-cli)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/ticktree.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
