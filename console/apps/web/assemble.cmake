# Writes PAGE to OUT as one file. Each `@include NAME@` gives way to that file of page/: HTML as it
# is, and a script or style sheet bundled with all that it imports.
set(folder ${CMAKE_CURRENT_LIST_DIR}/page)
file(READ ${folder}/${PAGE} page)
while(page MATCHES "@include ([a-z_.]+)@")
  set(name ${CMAKE_MATCH_1})
  if(name MATCHES "\\.html$")
    file(READ ${folder}/${name} text)
  else()
    execute_process(COMMAND ${ESBUILD} ${folder}/${name} --bundle --minify --target=safari16,firefox115
                    OUTPUT_VARIABLE text RESULT_VARIABLE failure)
    if(failure OR text MATCHES "{{")
      message(FATAL_ERROR "${name} does not build, or holds the {{ that begins a field")
    endif()
  endif()
  string(STRIP "${text}" text)
  string(REPLACE "@include ${name}@" "${text}" page "${page}")
endwhile()
file(WRITE ${OUT} "${page}")
