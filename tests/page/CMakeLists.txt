if(TARGET ticktree-cli)
  tt_add_script_test(page SCRIPT test_page.py LABELS browser)
endif()
