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
  set(cxx_options -Wall -Wextra -Wshadow -Wconversion)
  set(fortran_options -Wall -Wextra -fimplicit-none)
  if(TICKTREE_WERROR)
    list(APPEND c_options -Werror)
    list(APPEND cxx_options -Werror)
    list(APPEND fortran_options -Werror)
  endif()
  target_compile_options(${target} PRIVATE
    "$<$<COMPILE_LANG_AND_ID:C,GNU,Clang,IntelLLVM>:${c_options}>"
    "$<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang,IntelLLVM>:${cxx_options}>"
    "$<$<COMPILE_LANG_AND_ID:Fortran,GNU>:${fortran_options}>")
endfunction()

# What the core shares with the libraries over it: a soname, its names in the packages, and a place in the
# list that Install.cmake installs.
function(tt_publish_library target name description)
  add_library(ticktree::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
    EXPORT_NAME ${name} TICKTREE_DESCRIPTION "${description}")
  set_property(GLOBAL APPEND PROPERTY TICKTREE_LIBRARIES ${target})
endfunction()

# tt_add_library(<name> DESCRIPTION <text> SOURCES <file>...
#                [HEADERS <folder>] [MODULES] [STATIC] [KEEP_LINKED] [LINK_OPTIONS <flag>...]
#                [VERSION_SCRIPT <file>])
#
# Declares libticktree-<name> over the core, and installs it as ticktree::<name> and ticktree-<name>.pc.
#   HEADERS       a folder under include/ticktree that its users get on their include path
#   MODULES       it has Fortran modules
#   STATIC        an archive, even in a shared build
#   KEEP_LINKED   it stays in a program that calls none of it, in spite of --as-needed
#   LINK_OPTIONS  what its users must link with, such as -Wl,--wrap=f
# What the target is given later, by target_link_libraries or as INTERFACE options, reaches the packages too.
function(tt_add_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "MODULES;STATIC;KEEP_LINKED" "DESCRIPTION;HEADERS;VERSION_SCRIPT" "SOURCES;LINK_OPTIONS")
  set(target ticktree-${name})
  if(arg_STATIC OR NOT BUILD_SHARED_LIBS)
    add_library(${target} STATIC ${arg_SOURCES})
    set(keep --whole-archive)
  else()
    add_library(${target} SHARED ${arg_SOURCES})
    set(keep --no-as-needed)
    if(NOT arg_VERSION_SCRIPT)
      set(arg_VERSION_SCRIPT ${PROJECT_SOURCE_DIR}/cmake/library.map)
    endif()
    target_link_options(${target} PRIVATE -Wl,--version-script=${arg_VERSION_SCRIPT})
  endif()
  tt_publish_library(${target} ${name} "${arg_DESCRIPTION}")
  tt_compile_as_source(${target})
  target_link_libraries(${target} PUBLIC ticktree PRIVATE ticktree_libc)
  target_link_options(${target} INTERFACE ${arg_LINK_OPTIONS})
  set_target_properties(${target} PROPERTIES Fortran_MODULE_DIRECTORY ${TICKTREE_MODULE_DIR}/${name})
  if(arg_KEEP_LINKED)
    target_link_options(${target} INTERFACE
      "-Wl,--push-state,${keep},$<TARGET_LINKER_FILE:ticktree::${name}>,--pop-state")
  endif()
  if(arg_HEADERS)
    target_include_directories(${target} PUBLIC
      $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include/ticktree/${arg_HEADERS}>
      $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/ticktree/${arg_HEADERS}>)
    install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/ticktree/${arg_HEADERS}
            DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/ticktree)
  endif()
  if(arg_MODULES)
    file(MAKE_DIRECTORY ${TICKTREE_MODULE_DIR}/${name})
    target_include_directories(${target} PUBLIC
      $<BUILD_INTERFACE:${TICKTREE_MODULE_DIR}/${name}> $<INSTALL_INTERFACE:${TICKTREE_INSTALL_MODULEDIR}/${name}>)
    install(DIRECTORY ${TICKTREE_MODULE_DIR}/${name} DESTINATION ${TICKTREE_INSTALL_MODULEDIR})
  endif()
endfunction()
