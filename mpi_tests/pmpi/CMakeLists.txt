if(NOT TARGET ticktree-pmpi)
  return()
endif()

# MPI is named first on purpose: the wrappers must get ahead of it all the same.
tt_add_test_program(pmpi_calls SOURCES calls.c LINK MPI::MPI_C ticktree::pmpi)
tt_add_test_program(pmpi_plain SOURCES plain.c LINK MPI::MPI_C)

tt_add_test_program(pmpi_mpi4 SOURCES mpi4.c LINK MPI::MPI_C ticktree::pmpi)
foreach(part SESSIONS PERSISTENT_COLLECTIVES ISENDRECV LARGE_COUNTS)
  target_compile_definitions(pmpi_mpi4 PRIVATE $<$<BOOL:${TICKTREE_MPI_HAS_${part}}>:HAS_${part}>)
endforeach()

add_library(pmpi_other_tool SHARED other_tool.c)
target_link_libraries(pmpi_other_tool PRIVATE MPI::MPI_C)
set_target_properties(pmpi_other_tool PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${TICKTREE_TEST_PROGRAMS})
tt_add_test_program(pmpi_with_tool SOURCES plain.c LINK ticktree::pmpi pmpi_other_tool MPI::MPI_C)
target_link_options(pmpi_with_tool PRIVATE LINKER:--no-as-needed)

function(add_binding binding is_there)
  if(is_there)
    tt_add_test_program(pmpi_${binding} SOURCES bindings.F90 LINK MPI::MPI_Fortran ticktree::pmpi)
    string(TOUPPER USE_${binding} choice)
    target_compile_definitions(pmpi_${binding} PRIVATE ${choice})
    target_compile_options(pmpi_${binding} PRIVATE $<$<Fortran_COMPILER_ID:GNU>:-Wno-unused-parameter>)
  endif()
endfunction()
add_binding(mpif "${MPI_Fortran_HAVE_F77_HEADER}")
add_binding(mpi "${MPI_Fortran_HAVE_F90_MODULE}")
add_binding(mpi_f08 "${MPI_Fortran_HAVE_F08_MODULE}")

tt_add_script_test(mpi_wrappers SCRIPT test_wrappers.py LABELS mpi nosan)
tt_add_script_test(mpi_other_tools SCRIPT test_other_tools.py LABELS mpi nosan)
