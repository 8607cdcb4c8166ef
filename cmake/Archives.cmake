# The targets `package` (an installation, as a tarball) and `package_source`.

set(CPACK_GENERATOR TGZ)
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_PACKAGE_FILE_NAME ticktree-${PROJECT_VERSION})
set(CPACK_VERBATIM_VARIABLES ON)

# The patterns match whole paths, so they are anchored: the checkout may itself lie under a folder "build".
string(REGEX REPLACE "[][+.*?()^$|]" "\\\\\\0" source_pattern "${PROJECT_SOURCE_DIR}")
string(REGEX REPLACE "[][+.*?()^$|]" "\\\\\\0" build_pattern "${PROJECT_BINARY_DIR}")
set(CPACK_SOURCE_IGNORE_FILES
    "^${source_pattern}/(\\.git|build[^/]*|timing)(/|$)"
    "^${source_pattern}/(.*/)?(node_modules|__pycache__)(/|$)"
    "^${build_pattern}(/|$)")

include(CPack)
