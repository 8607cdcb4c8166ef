tt_add_unit_test(file_calls SOURCES test_file_calls.c LABELS threads)

if(NOT TARGET ticktree-io)
  return()
endif()

# The compiler's flags decide which of the C library's names a call goes by.
tt_add_test_program(io_plain SOURCES ways.c LINK ticktree::io)
target_compile_options(io_plain PRIVATE -O0 -fno-builtin -U_FORTIFY_SOURCE)
tt_add_test_program(io_fortified SOURCES ways.c LINK ticktree::io)
target_compile_options(io_fortified PRIVATE -O2 -U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2 -D_FILE_OFFSET_BITS=64)

tt_add_test_program(io_cases SOURCES cases.c LINK ticktree::io ticktree::gptl Threads::Threads)

include(CheckLanguage)
check_language(CXX)
if(CMAKE_CXX_COMPILER)
  enable_language(CXX)
  tt_add_test_program(io_streams SOURCES streams.cpp LINK ticktree::io)
endif()
if(TICKTREE_HAS_FORTRAN)
  tt_add_test_program(io_units SOURCES units.f90 LINK ticktree::io)
endif()

# The sanitizers stand in front of the C library themselves.
tt_add_script_test(io SCRIPT test_io.py LABELS nosan)
