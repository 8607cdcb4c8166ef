# tt_embed_page(<name> <variable>) embeds <name>.html and its files in one C source, and sets the variable to that.

function(tt_embed_page name variable)
  set(folder ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${name}_template.c)
  file(GLOB files CONFIGURE_DEPENDS ${folder}/*.html ${folder}/*.css ${folder}/*.js)
  add_custom_command(OUTPUT ${source}
    COMMAND ${CMAKE_COMMAND} -DPAGE=${name} -DOUTPUT=${source} -P ${folder}/embed.cmake
    DEPENDS ${folder}/embed.cmake ${files}
    COMMENT "Embedding ${name}.html"
    VERBATIM)
  set(${variable} ${source} PARENT_SCOPE)
endfunction()
