# The web player: the core as WebAssembly, and the templates that `sprat export` fills in.
file(GLOB sources CONFIGURE_DEPENDS wasm/*.c)
list(FILTER sources EXCLUDE REGEX "/no_decoders\\.c$")
add_library(web_host OBJECT ${sources})
target_include_directories(web_host PUBLIC ../..)
target_link_libraries(web_host PUBLIC sprat_core)
if(NOT EMSCRIPTEN)
  # Here it is only compiled, so that a change to the core cannot break it unnoticed.
  target_sources(web_host PRIVATE wasm/no_decoders.c)
  return()
endif()

# Every page carries the player, so all is built for size but what a frame spends its time in.
get_directory_property(ports DIRECTORY ../../ports BUILDSYSTEM_TARGETS)
list(FILTER ports INCLUDE REGEX "^port_")
foreach(target ${ports} sprat_core web_host)
  target_compile_options(${target} PRIVATE -Oz)
endforeach()
foreach(target sprat_core web_host port_lua5.4)
  target_compile_options(${target} PRIVATE -mnontrapping-fptoint -mbulk-memory -msign-ext)
endforeach()

# Builds those of the target's files that match the pattern at that level.
function(optimise target level pattern)
  get_target_property(paths ${target} SOURCES)
  list(FILTER paths INCLUDE REGEX "/(${pattern})\\.c$")
  set_source_files_properties(${paths} TARGET_DIRECTORY ${target} PROPERTIES COMPILE_OPTIONS ${level})
endfunction()
optimise(port_lua5.4 -O2 "lvm|lapi|ldo|ltable|lgc|ltm|lfunc|lbaselib|lmem|lstring")
optimise(sprat_core -Os "(gfx|dsp|synth|draw)/[a-z_]+|api/(draw_state|maths|map|tables)|pico8/numbers")
optimise(sprat_core -O2
         "gfx/(sprites|ink|line)|api/(shapes|sprites)|display|heap|lua_wraps|shortcuts|pairs|hash|bus|dsp/(samples|block|filter)")

set_source_files_properties(../../core/script/api/reference.c TARGET_DIRECTORY sprat_core
                            PROPERTIES HEADER_FILE_ONLY ON)

# Unlike GNU's linker, WebAssembly's also wraps the calls within the file that defines a function.
# Renaming the function there keeps those calls direct, as they are in the native program.
function(rename_in_lua file)
  get_target_property(paths port_lua5.4 SOURCES)
  list(FILTER paths INCLUDE REGEX "/${file}$")
  foreach(name ${ARGN})
    set_property(SOURCE ${paths} TARGET_DIRECTORY port_lua5.4
                 APPEND PROPERTY COMPILE_DEFINITIONS ${name}=unwrapped_${name})
    set_property(SOURCE ../../core/script/lua_wraps.c ../../core/script/shortcuts.c
                 TARGET_DIRECTORY sprat_core APPEND PROPERTY COMPILE_DEFINITIONS __real_${name}=unwrapped_${name})
  endforeach()
endfunction()
rename_in_lua(lstring.c luaS_hash)
rename_in_lua(ltable.c luaH_getn luaH_finishset luaH_set luaH_setint luaH_resizearray)
rename_in_lua(ldo.c luaD_precall)
rename_in_lua(ltm.c luaT_gettm)
rename_in_lua(lobject.c luaO_tostring)

set(folder ${SPRAT_PLAYER_FOLDER})
# Debian's Emscripten finds its Node modules only with this.
set_property(DIRECTORY PROPERTY RULE_LAUNCH_LINK "${CMAKE_COMMAND} -E env NODE_PATH=/usr/share/nodejs")

# Emscripten must be told what the page gives, so that any other undefined name is still an error.
set(imports ${CMAKE_CURRENT_BINARY_DIR}/imports.js)
write_if_changed(${imports} "for (const name of 'fail log notify read_stored seconds send_sound store'.split(' '))
  LibraryManager.library[name] = function () {};")

# It writes gzip, a few percent smaller.
find_program(ZOPFLI zopfli REQUIRED NO_CMAKE_FIND_ROOT_PATH)

# Makes NAME.wasm.gz, and NAME.txt.gz with the notices of the libraries that follow.
function(add_player name)
  add_executable(${name} $<TARGET_OBJECTS:web_host>)
  set_target_properties(${name} PROPERTIES SUFFIX .wasm)
  target_link_libraries(${name} PRIVATE sprat_core)
  target_link_options(${name} PRIVATE -Os --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH
                      -sINITIAL_MEMORY=8MB -sTOTAL_STACK=2MB -sMAXIMUM_MEMORY=1GB
                      --js-library ${imports})
  add_custom_command(OUTPUT ${folder}/${name}.wasm.gz ${folder}/${name}.txt.gz
    DEPENDS ${name} ${CMAKE_CURRENT_BINARY_DIR}/${name}.txt VERBATIM
    COMMAND ${ZOPFLI} --i5 ${name}.wasm ${name}.txt
    COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}
    COMMAND ${CMAKE_COMMAND} -E copy ${name}.wasm.gz ${name}.txt.gz ${folder})
  set(player_files ${player_files} ${folder}/${name}.wasm.gz PARENT_SCOPE)
endfunction()

add_player(full)
add_player(small)
target_sources(small PRIVATE wasm/no_decoders.c)
set(decoders audio_read audio_is_recognised origin_compare png_decode map_read)
list(TRANSFORM decoders PREPEND LINKER:--wrap=)
target_link_options(small PRIVATE ${decoders})

# Only recordings use libsamplerate's finer converter, whose table is a sixth of a page. This object
# lacks it, and hides the library's own.
get_target_property(paths port_libsamplerate SOURCES)
list(FILTER paths INCLUDE REGEX "/src_sinc\\.c$")
add_library(quick_converter OBJECT ${paths})
foreach(property INCLUDE_DIRECTORIES COMPILE_DEFINITIONS COMPILE_OPTIONS)
  set_property(TARGET quick_converter PROPERTY ${property} $<TARGET_PROPERTY:port_libsamplerate,${property}>)
endforeach()
target_compile_options(quick_converter PRIVATE -UENABLE_SINC_MEDIUM_CONVERTER)
target_link_libraries(small PRIVATE quick_converter)

include(notices.cmake)

find_program(ESBUILD esbuild REQUIRED NO_CMAKE_FIND_ROOT_PATH)
file(GLOB page_files CONFIGURE_DEPENDS page/*)
foreach(page game song)
  add_custom_command(OUTPUT ${folder}/${page}.html DEPENDS ${page_files} assemble.cmake VERBATIM
    COMMAND ${CMAKE_COMMAND} -DESBUILD=${ESBUILD} -DPAGE=${page}.html -DOUT=${folder}/${page}.html
            -P ${CMAKE_CURRENT_SOURCE_DIR}/assemble.cmake)
  list(APPEND player_files ${folder}/${page}.html)
endforeach()
add_custom_target(player DEPENDS ${player_files})
