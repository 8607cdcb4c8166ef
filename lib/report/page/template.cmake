# Embeds the page's files in one C source, `page_template`.

set(page_folder ${CMAKE_CURRENT_LIST_DIR})
set(page_template ${CMAKE_CURRENT_BINARY_DIR}/page_template.c)
file(GLOB page_files CONFIGURE_DEPENDS ${page_folder}/*.html ${page_folder}/*.css ${page_folder}/*.js)
add_custom_command(OUTPUT ${page_template}
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=${page_template} -P ${page_folder}/embed.cmake
  DEPENDS ${page_folder}/embed.cmake ${page_files}
  COMMENT "Embedding the page"
  VERBATIM)
