if(TARGET ticktree-cli)
  tt_add_script_test(page SCRIPT test_page.py LABELS browser)
  tt_add_script_test(page_of_runs SCRIPT test_runs_page.py LABELS browser)
endif()
