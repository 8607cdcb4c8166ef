if(NOT TARGET ticktree-cli)
  return()
endif()

tt_add_test_program(exports_model SOURCES exports_model.c LINK ticktree)
tt_add_test_program(rewrite_document SOURCES rewrite_document.c LINK ticktree_offline)
tt_add_script_test(exports SCRIPT exports.py)

# A Python that the user installed may come first on the path, and lack the system's modules.
set(validating_python ${Python3_EXECUTABLE})
execute_process(COMMAND ${validating_python} -c "import jsonschema" RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
if(failed AND EXISTS /usr/bin/python3)
  set(validating_python /usr/bin/python3)
endif()
tt_register_test(file_formats script ${validating_python} ${CMAKE_CURRENT_SOURCE_DIR}/file_formats.py)
