foreach(area calls mistakes limits left_out random_calls growth)
  tt_add_unit_test(record_${area} SOURCES test_${area}.c)
endforeach()
tt_add_unit_test(record_threads SOURCES test_threads.c LABELS threads)

if(TICKTREE_HAS_OPENMP AND TARGET OpenMP::OpenMP_C)
  tt_add_unit_test(record_openmp SOURCES test_openmp.c LINK ticktree_internal OpenMP::OpenMP_C LABELS threads)
  tt_add_unit_test(record_short_form_in_teams SOURCES test_short_form_in_teams.c
                   LINK ticktree_internal OpenMP::OpenMP_C LABELS threads)
endif()
tt_add_unit_test(record_short_form SOURCES test_short_form.c)
