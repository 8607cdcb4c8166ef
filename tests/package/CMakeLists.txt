# These tests use ticktree from outside the checkout, with this build's compilers.

list(JOIN TICKTREE_LIBRARIES " " libraries)
set(facts
  TT_CMAKE=${CMAKE_COMMAND}
  TT_CPACK=${CMAKE_CPACK_COMMAND}
  TT_NM=${CMAKE_NM}
  TT_READELF=${CMAKE_READELF}
  TT_VERSION=${PROJECT_VERSION}
  TT_LIBDIR=${CMAKE_INSTALL_LIBDIR}
  "TT_LIBRARIES=${libraries}"
  CC=${CMAKE_C_COMPILER})
if(TICKTREE_HAS_FORTRAN)
  list(APPEND facts FC=${CMAKE_Fortran_COMPILER} TT_FORTRAN_ID=${CMAKE_Fortran_COMPILER_ID})
endif()
if(TICKTREE_HAS_MPI AND MPI_Fortran_FOUND)
  list(APPEND facts MPIFC=${MPI_Fortran_COMPILER})
endif()
# Only a build with every part, and the reference toolchain, exports every listed symbol.
if(TICKTREE_FOUND_PARTS STREQUAL TICKTREE_PARTS AND CMAKE_Fortran_COMPILER_ID STREQUAL GNU)
  list(APPEND facts TT_IS_COMPLETE=1)
endif()

set(tests installed source)
if(BUILD_SHARED_LIBS)
  list(APPEND tests symbols)
endif()
foreach(test IN LISTS tests)
  tt_add_script_test(package_${test} SCRIPT test_${test}.py LABELS nosan)
  set_property(TEST package_${test} APPEND PROPERTY ENVIRONMENT ${facts})
endforeach()
