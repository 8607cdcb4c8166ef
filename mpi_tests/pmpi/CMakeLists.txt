if(NOT TARGET ticktree-pmpi)
  return()
endif()

# MPI is named first on purpose: the wrappers must get ahead of it all the same.
tt_add_test_program(pmpi_calls SOURCES calls.c LINK MPI::MPI_C ticktree::pmpi)
tt_add_test_program(pmpi_plain SOURCES plain.c LINK MPI::MPI_C)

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
