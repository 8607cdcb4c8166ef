# `ticktree report --format html`.

add_subdirectory(${PROJECT_SOURCE_DIR}/lib/report/page ${PROJECT_BINARY_DIR}/lib/report/page)
target_link_libraries(ticktree-cli PRIVATE ticktree_page)
