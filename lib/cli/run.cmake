# `ticktree run` finds the libraries from its own place, so that a prefix may be moved.
set_source_files_properties(run.c PROPERTIES COMPILE_DEFINITIONS
  "TT_LIBRARIES_FROM_PROGRAMS=\"${libraries_from_programs}\";TT_SOVERSION=\"${PROJECT_VERSION_MAJOR}\";TT_GATE_FILE=\"libticktree-gate.so\"")
