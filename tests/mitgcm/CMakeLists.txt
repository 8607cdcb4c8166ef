if(NOT TICKTREE_HAS_FORTRAN)
  return()
endif()

tt_add_test_program(mitgcm_player
  SOURCES player.f90 playback.f90 ../fortran/fake_clock.f90 LINK fortran_fake_clock ticktree::mitgcm)
if(TARGET OpenMP::OpenMP_Fortran)
  target_link_libraries(mitgcm_player PRIVATE OpenMP::OpenMP_Fortran)
endif()
tt_add_script_test(mitgcm_timers SCRIPT test_timers.py)
tt_add_script_test(mitgcm_data_papi SCRIPT test_data_papi.py)
tt_add_script_test(mitgcm_time_step SCRIPT test_time_step.py)
