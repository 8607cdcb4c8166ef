set(modules)
set(fortran_sources)
if(TICKTREE_HAS_FORTRAN)
  set(modules MODULES)
  set(bindings ${PROJECT_SOURCE_DIR}/fortran_bindings/drhook)
  set(fortran_sources ${bindings}/ticktree_drhook.f90 ${bindings}/yomhook.f90)
elseif(NOT BUILD_SHARED_LIBS)
  return()
endif()

# KEEP_LINKED, since a program on fiat calls none of it directly.
tt_add_library(drhook ${modules} KEEP_LINKED
  DESCRIPTION "DrHook's module yomhook, and a preload for programs on fiat, over ticktree"
  SOURCES hook.c ${fortran_sources})

# Threads call these procedures at once, which -fcheck=all would take for forbidden recursion.
target_compile_options(ticktree-drhook PRIVATE "$<$<COMPILE_LANG_AND_ID:Fortran,GNU>:-frecursive;-fno-plt>")

if(BUILD_SHARED_LIBS)
  target_sources(ticktree-drhook PRIVATE fiat.c)
  target_link_libraries(ticktree-drhook PRIVATE ${CMAKE_DL_LIBS})
  # `ticktree run` loads it into every program, so it must not bring Fortran's runtime.
  target_link_options(ticktree-drhook PRIVATE -Wl,--as-needed)
endif()
