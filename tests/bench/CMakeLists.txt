# Not a test, and not built by default: see bench.h.
tt_add_test_program(bench SOURCES bench.c workloads.c pairs.c growth.c LINK ticktree ${CMAKE_DL_LIBS})
set_target_properties(bench PROPERTIES EXCLUDE_FROM_ALL ON)
target_compile_definitions(bench PRIVATE "BENCH_PROGRAMS=\"${TICKTREE_TEST_PROGRAMS}\"")
if(TARGET OpenMP::OpenMP_C)
  target_link_libraries(bench PRIVATE OpenMP::OpenMP_C)
endif()

file(GLOB parts CONFIGURE_DEPENDS *.cmake)
foreach(part IN LISTS parts)
  include(${part})
endforeach()
