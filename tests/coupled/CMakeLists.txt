if(TARGET ticktree-cli)
  tt_add_script_test(coupled_jobs SCRIPT test_jobs.py)
endif()
