tt_add_unit_test(waiting SOURCES waiting.c job.c)
tt_add_unit_test(imbalance SOURCES imbalance.c job.c)
tt_add_unit_test(verdicts SOURCES verdicts.c causes.c model.c job.c)
tt_add_unit_test(origins SOURCES origins.c job.c)
