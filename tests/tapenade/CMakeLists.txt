tt_add_test_program(tapenade_adjoint SOURCES adjoint.c LINK ticktree-tapenade)
if(TARGET ticktree-cli)
  tt_add_script_test(tapenade_table SCRIPT test_table.py)
  tt_add_script_test(tapenade_recording SCRIPT test_recording.py LABELS threads)
endif()

file(GLOB reader_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/lib/tapenade/*.c)
tt_add_fuzzer(fuzz_tapenade_log SOURCES fuzz_log.c ${reader_sources} SEEDS seeds)
