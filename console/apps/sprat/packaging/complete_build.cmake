# cpack runs this first, so that no package lacks a player or holds an old one.
if(SPRAT_PACKAGE_AS_BUILT)
  return()
endif()

function(run)
  execute_process(COMMAND ${ARGN} RESULT_VARIABLE failure)
  if(failure)
    message(FATAL_ERROR "Could not build all that the package holds")
  endif()
endfunction()

get_filename_component(root ${CMAKE_CURRENT_LIST_DIR}/../../../.. REALPATH)
get_filename_component(build ${CPACK_SPRAT_BUILD} REALPATH)
run(${CMAKE_COMMAND} --build ${build} --target installed_files)
run(${root}/console/ports/build-players)
if(NOT build STREQUAL ${root}/build)
  file(COPY ${root}/build/players DESTINATION ${build})
endif()
