# What a row of libraries.cmake, in this folder, does.

# Sets `folder` to the unpacked Debian source package, and `version` to its version.
function(get_source package)
  execute_process(COMMAND ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/get-source ${package}
                  OUTPUT_VARIABLE found OUTPUT_STRIP_TRAILING_WHITESPACE RESULT_VARIABLE failure)
  if(failure)
    message(FATAL_ERROR "Could not get the source of ${package}")
  endif()
  file(STRINGS ${found}/debian/changelog entry LIMIT_COUNT 1)
  string(REGEX REPLACE ".*\\((.*)\\).*" "\\1" entry "${entry}")
  set(folder ${found} PARENT_SCOPE)
  set(version ${entry} PARENT_SCOPE)
endfunction()

# Keeps the licence texts for write_notices().
function(keep_notice group package version)
  set(text "==== ${package} ${version} ====\n\n")
  foreach(path ${ARGN})
    file(READ ${path} licence)
    string(APPEND text "${licence}\n")
  endforeach()
  set_property(GLOBAL APPEND_STRING PROPERTY ${group}_notices "${text}")
endfunction()

# write_notices(FILE GROUP...): Sprat's licence, and that of each library in those groups.
function(write_notices path)
  file(READ ${PROJECT_SOURCE_DIR}/LICENSE licence)
  file(READ ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/notices.txt text)
  string(APPEND text "\n==== Sprat ${PROJECT_VERSION} ====\n\n${licence}\n")
  foreach(group ${ARGN})
    get_property(notices GLOBAL PROPERTY ${group}_notices)
    string(APPEND text "${notices}")
  endforeach()
  write_if_changed(${path} "${text}")
endfunction()

# So that configuring again rebuilds nothing.
function(write_if_changed path text)
  file(WRITE ${path}.new "${text}")
  configure_file(${path}.new ${path} COPYONLY)
  file(REMOVE ${path}.new)
endfunction()

# Makes a header from its template, with the NAME=VALUE pairs that follow.
function(fill_header template header)
  foreach(pair ${ARGN})
    string(REGEX MATCH "^([^=]+)=(.*)$" pair "${pair}")
    set(${CMAKE_MATCH_1} "${CMAKE_MATCH_2}")
  endforeach()
  configure_file(${template} ${header})
endfunction()

# port(GROUP PACKAGE ...) builds a Debian source package as the static library port_PACKAGE, which
# joins GROUP_libraries. Paths are relative to the package.
#   NOTICE    its licence files
#   SOURCES   patterns of its C files
#   EXCEPT    a regular expression for those to leave out
#   SHIMS     C files from shims/, where it then finds headers too
#   HEADERS   folders of its public headers
#   INCLUDE   folders of its private headers
#   TEMPLATE  pairs of a header's template and the name to give the header
#   VALUES    NAME=VALUE for the template
#   EMPTY     headers that it includes, and that need hold nothing
#   DEFINE    macros for its own files
#   EXPORT    macros for its users too
#   USES      packages from earlier rows
function(port group package)
  if(NOT group IN_LIST library_groups)
    return()
  endif()
  cmake_parse_arguments(PARSE_ARGV 2 row "" EXCEPT
      "NOTICE;SOURCES;SHIMS;HEADERS;INCLUDE;TEMPLATE;VALUES;EMPTY;DEFINE;EXPORT;USES")
  get_source(${package})
  foreach(paths NOTICE SOURCES HEADERS INCLUDE)
    list(TRANSFORM row_${paths} PREPEND ${folder}/)
  endforeach()
  list(TRANSFORM row_SHIMS PREPEND ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/shims/)
  if(row_SHIMS)
    list(APPEND row_INCLUDE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/shims)
  endif()
  list(TRANSFORM row_USES PREPEND port_)
  keep_notice(${group} ${package} ${version} ${row_NOTICE})

  set(made ${CMAKE_CURRENT_BINARY_DIR}/${package})
  file(MAKE_DIRECTORY ${made})
  while(row_TEMPLATE)
    list(POP_FRONT row_TEMPLATE template header)
    fill_header(${folder}/${template} ${made}/${header} ${row_VALUES})
  endwhile()
  foreach(header ${row_EMPTY})
    write_if_changed(${made}/${header} "")
  endforeach()

  file(GLOB sources ${row_SOURCES})
  if(row_EXCEPT)
    list(FILTER sources EXCLUDE REGEX "/(${row_EXCEPT})\\.c$")
  endif()
  set(target port_${package})
  add_library(${target} STATIC EXCLUDE_FROM_ALL ${sources} ${row_SHIMS})
  target_include_directories(${target} SYSTEM PUBLIC ${row_HEADERS} ${made})
  target_include_directories(${target} PRIVATE ${row_INCLUDE})
  target_compile_definitions(${target} PRIVATE ${row_DEFINE} PUBLIC ${row_EXPORT})
  target_link_libraries(${target} PUBLIC ${row_USES})
  set_target_properties(${target} PROPERTIES C_EXTENSIONS ON)
  target_link_libraries(${group}_libraries INTERFACE ${target})
endfunction()
