# How ticktree's own code is compiled, and how a library of it is declared.

set(TICKTREE_MODULE_DIR ${PROJECT_BINARY_DIR}/modules)

# Adds each folder under `folder` that has a CMakeLists.txt.
function(tt_add_subdirectories folder)
  file(GLOB lists CONFIGURE_DEPENDS ${folder}/*/CMakeLists.txt)
  foreach(list IN LISTS lists)
    get_filename_component(subdirectory ${list} DIRECTORY)
    add_subdirectory(${subdirectory})
  endforeach()
endfunction()

# For source, as opposed to tests: private headers, hidden symbols and strict warnings.
function(tt_compile_as_source target)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/lib ${PROJECT_SOURCE_DIR}/include)
  set_target_properties(${target} PROPERTIES C_VISIBILITY_PRESET hidden)
  set(c_options -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes
                -Wformat=2 -Wvla -fno-plt -fno-semantic-interposition)
  set(fortran_options -Wall -Wextra -fimplicit-none)
  if(TICKTREE_WERROR)
    list(APPEND c_options -Werror)
    list(APPEND fortran_options -Werror)
  endif()
  target_compile_options(${target} PRIVATE
    "$<$<COMPILE_LANG_AND_ID:C,GNU,Clang,IntelLLVM>:${c_options}>"
    "$<$<COMPILE_LANG_AND_ID:Fortran,GNU>:${fortran_options}>")
endfunction()

# tt_add_library(<name> DESCRIPTION <text> SOURCES <file>... [HEADERS <folder>] [MODULES])
#
# Declares libticktree-<name> and ticktree::<name>, over the core. HEADERS is a folder under
# include/ticktree that its users get on their include path; MODULES says that it has Fortran modules.
function(tt_add_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "MODULES" "DESCRIPTION;HEADERS" "SOURCES")
  set(target ticktree-${name})
  add_library(${target} ${arg_SOURCES})
  add_library(ticktree::${name} ALIAS ${target})
  tt_compile_as_source(${target})
  target_link_libraries(${target} PUBLIC ticktree)
  set_target_properties(${target} PROPERTIES Fortran_MODULE_DIRECTORY ${TICKTREE_MODULE_DIR}/${name})
  if(arg_HEADERS)
    target_include_directories(${target} PUBLIC
      $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include/ticktree/${arg_HEADERS}>)
  endif()
  if(arg_MODULES)
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${TICKTREE_MODULE_DIR}/${name}>)
  endif()
endfunction()
