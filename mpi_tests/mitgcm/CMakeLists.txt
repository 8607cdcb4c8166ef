if(NOT MPI_Fortran_HAVE_F90_MODULE)
  return()
endif()

set(tests ${PROJECT_SOURCE_DIR}/tests)
tt_add_test_program(mitgcm_coupled
  SOURCES coupled.F90 ${PROJECT_SOURCE_DIR}/fortran_bindings/mitgcm/mods/timers.F
          ${tests}/mitgcm/playback.f90 ${tests}/fortran/fake_clock.f90
  LINK fortran_fake_clock ticktree::mitgcm MPI::MPI_Fortran)
target_include_directories(mitgcm_coupled PRIVATE headers)
# Each routine includes a whole header, and uses part of it.
target_compile_options(mitgcm_coupled PRIVATE $<$<COMPILE_LANG_AND_ID:Fortran,GNU>:-Wno-unused-parameter>)
if(TARGET OpenMP::OpenMP_Fortran)
  target_link_libraries(mitgcm_coupled PRIVATE OpenMP::OpenMP_Fortran)
endif()
tt_add_script_test(mitgcm_replay SCRIPT test_replay.py)
