if(NOT MPI_Fortran_FOUND)
  return()
endif()

# One program for each MPI binding that this compiler can use.
foreach(binding F77_HEADER F90_MODULE F08_MODULE)
  if(MPI_Fortran_HAVE_${binding})
    string(TOLOWER fortran_with_${binding} program)
    tt_add_test_program(${program} SOURCES communicator.F90 LINK ticktree::fortran MPI::MPI_Fortran)
    target_compile_definitions(${program} PRIVATE WITH_${binding})
  endif()
endforeach()
if(TARGET fortran_with_f77_header)
  # mpif.h declares hundreds of constants.
  target_compile_options(fortran_with_f77_header PRIVATE
    $<$<COMPILE_LANG_AND_ID:Fortran,GNU>:-Wno-unused-parameter>)
endif()

tt_add_script_test(fortran_communicator SCRIPT test_communicator.py)
