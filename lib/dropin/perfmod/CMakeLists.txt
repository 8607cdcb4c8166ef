include(../gptl/common.cmake)

tt_add_library(perfmod
  DESCRIPTION "The module perf_mod of E3SM and CIME, and its fork of GPTL, over ticktree"
  SOURCES driver.c fork.c memory.c module.c namelist.c print.c report.c settings.c statistics.c timers.c
  HEADERS perfmod
  MODULES)
tt_add_common_gptl(ticktree-perfmod)

if(TICKTREE_HAS_MPI)
  target_sources(ticktree-perfmod PRIVATE group_mpi.c)
  target_compile_definitions(ticktree-perfmod PRIVATE HAVE_MPI)
else()
  target_sources(ticktree-perfmod PRIVATE group_null.c)
endif()

if(TICKTREE_HAS_FORTRAN)
  set(bindings ${PROJECT_SOURCE_DIR}/fortran_bindings/perfmod)
  target_sources(ticktree-perfmod PRIVATE ${bindings}/c_calls.f90 ${bindings}/externals.f90 ${bindings}/perf_mod.f90)
  # Handles are accepted and ignored.
  target_compile_options(ticktree-perfmod PRIVATE
    "$<$<COMPILE_LANG_AND_ID:Fortran,GNU>:-Wno-unused-dummy-argument;-fno-plt>")
endif()
