tt_add_unit_test(profile_merge SOURCES test_merge.c random_profile.c)
if(TICKTREE_HAS_JANSSON)
  tt_add_fuzzer(fuzz_rank_file SOURCES fuzz_rank_file.c SEEDS seeds)
endif()
