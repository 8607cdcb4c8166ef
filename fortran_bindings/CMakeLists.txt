# The module `ticktree`. The folders here hold the Fortran side of the drop-ins, and are built from lib/dropin.

tt_add_library(fortran MODULES
  DESCRIPTION "The Fortran module of ticktree"
  SOURCES ticktree_c_calls.f90 ticktree.f90)

# Threads call these procedures at once, which -fcheck=all would take for forbidden recursion.
target_compile_options(ticktree-fortran PRIVATE "$<$<COMPILE_LANG_AND_ID:Fortran,GNU>:-frecursive;-fno-plt>")
