tt_add_unit_test(compare_noise SOURCES compare_noise.c)
if(TARGET ticktree-cli)
  tt_add_script_test(compare_command SCRIPT compare_command.py)
endif()
