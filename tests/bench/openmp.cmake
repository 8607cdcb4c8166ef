if(TARGET ticktree-openmp AND TARGET OpenMP::OpenMP_C AND CMAKE_C_COMPILER_ID STREQUAL GNU)
  tt_add_test_program(bench_openmp_teams SOURCES openmp_teams.c
    LINK ticktree::openmp OpenMP::OpenMP_C ${CMAKE_DL_LIBS})
  set_target_properties(bench_openmp_teams PROPERTIES EXCLUDE_FROM_ALL ON)
  add_dependencies(bench bench_openmp_teams)
  target_sources(bench PRIVATE openmp.c)
endif()
