# The HTML report. Whatever links ticktree_page also needs the objects of ticktree_offline.

file(GLOB page_files CONFIGURE_DEPENDS *.html *.css *.js)
add_custom_command(OUTPUT template.c
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/template.c
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  DEPENDS embed.cmake ${page_files}
  COMMENT "Embedding the page"
  VERBATIM)

add_library(ticktree_page STATIC page.c ${CMAKE_CURRENT_BINARY_DIR}/template.c)
tt_compile_as_source(ticktree_page)
