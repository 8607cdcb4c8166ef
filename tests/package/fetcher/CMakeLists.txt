cmake_minimum_required(VERSION 3.20)
project(fetcher LANGUAGES C)

include(FetchContent)
FetchContent_Declare(ticktree GIT_REPOSITORY ${TICKTREE_URL} GIT_TAG main)
FetchContent_MakeAvailable(ticktree)

add_executable(from_c ../consumer/from_c.c)
target_link_libraries(from_c PRIVATE ticktree::ticktree)
