cmake_minimum_required(VERSION 3.20)
project(consumer LANGUAGES C)

find_package(ticktree ${WANTED_VERSION} REQUIRED COMPONENTS ${WANTED_COMPONENTS})

add_executable(from_c from_c.c)
target_link_libraries(from_c PRIVATE ticktree::ticktree)

if(TARGET ticktree::fortran)
  enable_language(Fortran)
  add_executable(from_fortran from_fortran.f90)
  target_link_libraries(from_fortran PRIVATE ticktree::fortran)
endif()
