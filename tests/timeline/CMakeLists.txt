tt_add_unit_test(timeline_recording SOURCES test_recording.c LABELS threads)
tt_add_unit_test(timeline_clocks SOURCES test_clocks.c)
