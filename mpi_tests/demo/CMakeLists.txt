if(MPI_Fortran_HAVE_F90_MODULE)
  tt_add_script_test(demo_shallow_water SCRIPT test_shallow_water.py)
  add_dependencies(tests-mpi shallow_water)
endif()
