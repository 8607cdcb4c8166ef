tt_add_unit_test(waiting SOURCES waiting.c job.c)
tt_add_unit_test(imbalance SOURCES imbalance.c job.c)
tt_add_unit_test(verdicts SOURCES verdicts.c causes.c model.c job.c)
tt_add_unit_test(coupling SOURCES coupling.c job.c)
tt_add_unit_test(origins SOURCES origins.c job.c)
tt_add_unit_test(file_io SOURCES file_io.c job.c)

tt_add_test_program(shares_a_core SOURCES shares_a_core.c LINK ticktree)
tt_add_script_test(starved SCRIPT test_starved.py LABELS nosan)
