tt_add_test_program(option_table SOURCES option_table.c LINK ticktree_internal)

# The manual's commands are those of a complete build with the reference toolchain.
if(TICKTREE_FOUND_PARTS STREQUAL TICKTREE_PARTS AND CMAKE_Fortran_COMPILER_ID STREQUAL GNU AND BUILD_SHARED_LIBS)
  tt_add_script_test(manual SCRIPT test_manual.py LABELS nosan)
  set_property(TEST manual APPEND PROPERTY ENVIRONMENT
    TT_CMAKE=${CMAKE_COMMAND} TT_LIBDIR=${CMAKE_INSTALL_LIBDIR}
    TT_MPICC=${MPI_C_COMPILER} TT_MPIFC=${MPI_Fortran_COMPILER})
endif()
