# cmake -DPAGE=<name> -DOUTPUT=<file.c> -P embed.cmake
#
# Puts the style sheets and scripts that <name>.html names into it, and writes the result as template.h's arrays.
# The modules become one script, so they use only named imports, and no two declare the same top-level name.

cmake_minimum_required(VERSION 3.20)
set(folder ${CMAKE_CURRENT_LIST_DIR})

# Appends a module to `script`, after those that it imports.
function(add_module name)
  list(APPEND modules ${name})
  file(READ ${folder}/${name} source)
  string(REGEX MATCHALL "from \"\\./[a-z_]+\\.js\"" imports "${source}")
  list(TRANSFORM imports REPLACE "from \"\\./(.*)\"" "\\1")
  foreach(import IN LISTS imports)
    if(NOT import IN_LIST modules)
      add_module(${import})
    endif()
  endforeach()
  string(REGEX REPLACE "\nimport {[^}]*} from \"[^\"]*\";" "" source "${source}")
  string(REPLACE "\nexport " "\n" source "${source}")
  set(script "${script}${source}\n" PARENT_SCOPE)
  set(modules ${modules} PARENT_SCOPE)
endfunction()

# An array, since C limits the length of a string literal.
function(append_array name text)
  string(HEX "${text}" bytes)
  string(REPEAT "." 40 line)
  string(REGEX REPLACE "(${line})" "\\1\n" bytes "${bytes}")
  string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${bytes}")
  file(APPEND ${OUTPUT} "\nconst unsigned char ${name}[] = {\n${bytes}0};\n")
endfunction()

file(READ ${folder}/${PAGE}.html page)

while(page MATCHES "<link rel=\"stylesheet\" href=\"([a-z_]+\\.css)\">")
  file(READ ${folder}/${CMAKE_MATCH_1} style)
  string(REPLACE "${CMAKE_MATCH_0}" "<style>\n${style}</style>" page "${page}")
endwhile()

string(REGEX MATCH " src=\"([a-z_]+\\.js)\">" source_of_script "${page}")
add_module(${CMAKE_MATCH_1})
string(REPLACE "${source_of_script}" ">\n${script}" page "${page}")

string(REGEX MATCH "^(.*)@DATA@(.*)$" matched "${page}")
set(before "${CMAKE_MATCH_1}")
set(after "${CMAKE_MATCH_2}")
file(WRITE ${OUTPUT} "/* Written by embed.cmake. */\n#include \"report/page/template.h\"\n")
append_array(tt_${PAGE}_before_data "${before}")
append_array(tt_${PAGE}_after_data "${after}")
