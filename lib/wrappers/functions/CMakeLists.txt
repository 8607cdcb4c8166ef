# KEEP_LINKED, since the C library has do-nothing hooks of the same names.
tt_add_library(functions KEEP_LINKED
  DESCRIPTION "Times every function of code that is compiled with -finstrument-functions"
  SOURCES hooks.c names.c)

# In a static link, the functions of jumps.c would replace the system's.
if(BUILD_SHARED_LIBS)
  target_sources(ticktree-functions PRIVATE jumps.c)
  target_link_libraries(ticktree-functions PRIVATE ${CMAKE_DL_LIBS})
endif()

if(TICKTREE_HAS_LIBDW)
  target_sources(ticktree-functions PRIVATE symbols_libdw.c)
  target_link_libraries(ticktree-functions PRIVATE ticktree_LIBDW)
else()
  target_sources(ticktree-functions PRIVATE symbols_null.c)
endif()

# Threads that end after a dlclose still run its destructor.
target_link_options(ticktree-functions PRIVATE LINKER:-z,nodelete)
