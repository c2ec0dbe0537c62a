# Each folder here is one target. docs/architecture.md says what each may touch.
include(libraries.cmake)

# Makes the static library sprat_FOLDER, which uses the libraries that follow.
function(add_folder folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.c)
  add_library(sprat_${folder} STATIC ${sources})
  target_link_libraries(sprat_${folder} PUBLIC ${ARGN})
endfunction()

# The core's only include folder is its own, so the compiler keeps our other headers out of it.
add_folder(core PkgConfig::CORE_LIBS ${CSV_LIBRARY} ${LUA_LIBRARY} ${CMAKE_DL_LIBS} m)
include(core/text/builtin.cmake)
target_sources(sprat_core PRIVATE ${builtin_source})
target_include_directories(sprat_core PUBLIC core)
target_include_directories(sprat_core SYSTEM PUBLIC ${LUA_INCLUDE_DIRS} ${CSV_INCLUDE_DIR})

# The calls within Lua that core/script/lua_wraps.c takes over. That needs a static Lua, and a
# linker with --wrap.
set(lua_wraps luaS_hash luaH_getn luaH_finishset luaH_set luaH_setint luaH_resizearray
              luaT_gettm luaO_tostring pow)
list(TRANSFORM lua_wraps PREPEND LINKER:--wrap=)
include(CheckLinkerFlag)
check_linker_flag(C LINKER:--wrap=luaS_hash HAS_LINKER_WRAP)
if(HAS_LINKER_WRAP AND LUA_LIBRARY MATCHES "\\.a$" AND LUA_VERSION VERSION_GREATER_EQUAL 5.4.4)
  target_link_options(sprat_core PUBLIC ${lua_wraps} LINKER:--undefined=wraps_open)
else()
  message(WARNING "Without a static Lua 5.4.4 or later and a linker with --wrap, some carts will "
                  "not replay exactly; see docs/machine.md")
  target_compile_definitions(sprat_core PRIVATE SPRAT_PLAIN_LUA)
endif()

add_folder(os sprat_core Threads::Threads)
add_folder(convert sprat_core PkgConfig::CONVERT_LIBS GIF::GIF)
target_include_directories(sprat_os PUBLIC .)
target_include_directories(sprat_convert PUBLIC .)
add_folder(disk sprat_os sprat_convert)
add_folder(export sprat_disk)
add_folder(run sprat_disk)
add_folder(studio sprat_export)
add_folder(sdl sprat_run PkgConfig::SDL)

if(PORTMIDI_INCLUDE_DIR AND PORTMIDI_LIBRARY)
  set_source_files_properties(sdl/midi_in.c PROPERTIES COMPILE_DEFINITIONS SPRAT_PORTMIDI)
  target_include_directories(sprat_sdl SYSTEM PUBLIC ${PORTMIDI_INCLUDE_DIR})
  target_link_libraries(sprat_sdl PUBLIC ${PORTMIDI_LIBRARY})
endif()

add_subdirectory(apps/sprat)
