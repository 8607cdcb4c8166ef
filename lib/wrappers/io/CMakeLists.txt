# The wrappers stand between a program and a shared C library.
if(NOT BUILD_SHARED_LIBS)
  return()
endif()

tt_add_library(io DESCRIPTION "Measures file I/O" KEEP_LINKED
  SOURCES descriptors.c next.c posix_data.c posix_life.c stdio_data.c stdio_life.c streams.c)
target_link_libraries(ticktree-io PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
# A thread that is cancelled in a call must let go of the stream's lock.
target_compile_options(ticktree-io PRIVATE -fexceptions)
target_link_options(ticktree-io PRIVATE LINKER:-z,nodelete)
