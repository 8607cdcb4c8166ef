if(NOT TICKTREE_HAS_FORTRAN)
  return()
endif()

set(fortran_side ${PROJECT_SOURCE_DIR}/fortran_bindings/mitgcm)
tt_add_library(mitgcm
  DESCRIPTION "MITgcm's TIMER_START, TIMER_STOP and the rest, over ticktree"
  SOURCES timers.c blocks.c lines.c data_papi.c time_step.c
          ${fortran_side}/routines.f90 ${fortran_side}/output.f90)

# Threads call these procedures at once, which -fcheck=all would take for forbidden recursion.
target_compile_options(ticktree-mitgcm PRIVATE "$<$<COMPILE_LANG_AND_ID:Fortran,GNU>:-frecursive;-fno-plt>")

# genmake2 takes every source in a -mods folder, so this one has a folder to itself.
install(FILES ${fortran_side}/mods/timers.F DESTINATION ${CMAKE_INSTALL_DATADIR}/ticktree/mitgcm)
