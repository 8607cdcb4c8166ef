tt_add_test_program(describe_model SOURCES model.c LINK ticktree_internal)
if(TARGET ticktree-cli)
  tt_add_script_test(describe SCRIPT test_describe.py)
endif()
