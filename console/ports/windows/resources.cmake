# Makes the target a program with windows and no console, and gives it its icon and description.
function(make_windows_program target description)
  find_program(PYTHON python3 HINTS /usr/bin REQUIRED)
  set(art ${PROJECT_SOURCE_DIR}/console/apps/sprat/packaging/sprat.svg)
  set(icon ${CMAKE_CURRENT_BINARY_DIR}/${target}.ico)
  set(script ${CMAKE_CURRENT_BINARY_DIR}/${target}.rc)
  add_custom_command(OUTPUT ${icon} DEPENDS ${art} VERBATIM
    COMMAND ${PYTHON} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/make_icon.py ${art} ${icon})
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/resources.rc.in ${script} @ONLY)
  # CMake would hand the resource compiler all of the C compiler's options.
  add_custom_command(OUTPUT ${target}.res.o VERBATIM
    DEPENDS ${script} ${icon} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/sprat.manifest
    COMMAND ${CMAKE_RC_COMPILER} ${script} ${target}.res.o)
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${target}.res.o)
  set_target_properties(${target} PROPERTIES WIN32_EXECUTABLE ON)
endfunction()
