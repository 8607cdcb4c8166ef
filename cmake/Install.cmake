# Installs the headers and the published libraries, with a CMake package and a pkg-config file for each.
# Both packages are derived from the targets, and both still work after the prefix has moved.

include(CMakePackageConfigHelpers)
include(${CMAKE_CURRENT_LIST_DIR}/PkgConfig.cmake)

get_property(TICKTREE_LIBRARIES GLOBAL PROPERTY TICKTREE_LIBRARIES)

# Sets `result` to a list property of a target, which is empty if the property is not set.
function(tt_list_property result target property)
  get_property(value TARGET ${target} PROPERTY ${property})
  set(${result} ${value} PARENT_SCOPE)
endfunction()

# Sets `result` to the files and flags that the link items stand for, through any targets among them.
function(tt_resolve_links result)
  set(links "")
  foreach(item IN LISTS ARGN)
    string(REGEX REPLACE "^\\$<LINK_ONLY:(.*)>$" "\\1" item "${item}")
    if(TARGET ${item})
      tt_list_property(inner ${item} INTERFACE_LINK_LIBRARIES)
      tt_resolve_links(inner ${inner})
      list(APPEND links ${inner})
    elseif(NOT item MATCHES "^(::@|\\$<)")
      list(APPEND links ${item})
    endif()
  endforeach()
  list(REMOVE_DUPLICATES links)
  set(${result} ${links} PARENT_SCOPE)
endfunction()

# Splits what a library's users link into its `siblings` and `others`. The packages name the others by their
# files: a static library must get the very MPI that it was built with, and its user may not have enabled C.
function(tt_split_links target siblings others)
  tt_list_property(items ${target} INTERFACE_LINK_LIBRARIES)
  set(ours "")
  set(theirs "")
  foreach(item IN LISTS items)
    string(REGEX REPLACE "^\\$<LINK_ONLY:(.*)>$" "\\1" name "${item}")
    string(REGEX REPLACE "^ticktree::" "ticktree-" name "${name}")
    string(REGEX REPLACE "^ticktree-ticktree$" "ticktree" name "${name}")
    if(name IN_LIST TICKTREE_LIBRARIES)
      list(APPEND ours ${name})
    elseif(NOT item MATCHES "^::@")
      list(APPEND theirs ${item})
    endif()
  endforeach()
  tt_resolve_links(files ${theirs})
  list(TRANSFORM theirs REPLACE "^.+$" "$<BUILD_INTERFACE:\\0>")
  list(TRANSFORM files REPLACE "^.+$" "$<INSTALL_INTERFACE:\\0>" OUTPUT_VARIABLE installed)
  set_property(TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES ${ours} ${theirs} ${installed})
  set(${siblings} ${ours} PARENT_SCOPE)
  set(${others} ${files} PARENT_SCOPE)
endfunction()

file(GLOB public_headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/ticktree/*.h)
if(NOT TICKTREE_HAS_MPI)
  list(FILTER public_headers EXCLUDE REGEX "/ticktree_mpi\\.h$")
endif()
install(FILES ${public_headers} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/ticktree)

foreach(library IN LISTS TICKTREE_LIBRARIES)
  tt_split_links(${library} siblings others)
  tt_install_pkg_config(${library} "${siblings}" "${others}")
endforeach()
install(TARGETS ${TICKTREE_LIBRARIES} EXPORT ticktree)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/ticktree)
list(JOIN TICKTREE_LIBRARIES ", " TICKTREE_LIBRARY_NAMES)
string(REPLACE "ticktree-" "" TICKTREE_LIBRARY_NAMES "${TICKTREE_LIBRARY_NAMES}")
configure_file(${CMAKE_CURRENT_LIST_DIR}/ticktree-config.cmake.in package/ticktree-config.cmake @ONLY)
write_basic_package_version_file(package/ticktree-config-version.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT ticktree NAMESPACE ticktree:: FILE ticktree-targets.cmake DESTINATION ${package_folder})
install(FILES ${PROJECT_BINARY_DIR}/package/ticktree-config.cmake
              ${PROJECT_BINARY_DIR}/package/ticktree-config-version.cmake DESTINATION ${package_folder})
