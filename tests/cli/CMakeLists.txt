if(TARGET ticktree-cli)
  tt_add_script_test(cli_views SCRIPT cli_views.py)
  tt_add_script_test(cli_files SCRIPT cli_files.py)
endif()
