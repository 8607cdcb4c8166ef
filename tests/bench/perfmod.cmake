if(TICKTREE_HAS_FORTRAN AND TARGET MPI::MPI_Fortran)
  # A program of its own, since the fork's names are those of GPTL 8.
  tt_add_test_program(perfmod_pairs SOURCES perfmod_pairs.f90
    LINK ticktree-perfmod MPI::MPI_Fortran $<TARGET_NAME_IF_EXISTS:OpenMP::OpenMP_Fortran>)
  set_target_properties(perfmod_pairs PROPERTIES EXCLUDE_FROM_ALL ON)
  add_dependencies(bench perfmod_pairs)
  target_sources(bench PRIVATE perfmod.c)
endif()
