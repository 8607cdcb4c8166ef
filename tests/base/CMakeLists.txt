tt_add_unit_test(base_text SOURCES test_text.c)
tt_add_unit_test(base_options SOURCES test_options.c)
