tt_add_unit_test(steps SOURCES steps.c ../findings/job.c)
