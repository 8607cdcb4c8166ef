if(NOT TICKTREE_HAS_FORTRAN)
  return()
endif()

set(bindings ${PROJECT_SOURCE_DIR}/fortran_bindings/ftimings)
tt_add_library(ftimings MODULES
  DESCRIPTION "The ftimings module and its timer_t, over ticktree"
  SOURCES calls.c changes.c elpa_clocks.c layout.c measures.c print.c queries.c record.c rows.c
          ${bindings}/ftimings.f90 ${bindings}/ftimings_c.f90 ${bindings}/ftimings_type.f90)
