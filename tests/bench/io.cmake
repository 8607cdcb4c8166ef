# A program of its own, since the wrappers would be in every other part too.
if(TARGET ticktree-io)
  tt_add_test_program(bench_io SOURCES io_calls.c LINK ticktree::io ${CMAKE_DL_LIBS})
  set_target_properties(bench_io PROPERTIES EXCLUDE_FROM_ALL ON)
  target_compile_options(bench_io PRIVATE -fno-builtin)
  target_sources(bench PRIVATE io.c)
  add_dependencies(bench bench_io)
endif()
