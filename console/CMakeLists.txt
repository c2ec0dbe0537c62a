# Each folder here is one target. docs/architecture.md says what each may touch.

# Other people's libraries come in groups, named after the folder that first needs them.
set(library_groups core)
if(NOT EMSCRIPTEN)
  list(APPEND library_groups convert)
  if(SPRAT_WINDOW)
    list(APPEND library_groups sdl)
  endif()
endif()
# The libretro core is a shared library. With names hidden, that costs the program nothing.
if(NOT EMSCRIPTEN)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
  set(CMAKE_C_VISIBILITY_PRESET hidden)
endif()
foreach(group ${library_groups})
  add_library(${group}_libraries INTERFACE)
endforeach()
# GCC would have Lua's instructions share their jumps to the next, which costs up to a fifth.
set(lua_options $<$<C_COMPILER_ID:GNU>:-fno-crossjumping>)
if(SPRAT_STATIC)
  # So that the linker can drop what is unused. MinGW would store zeroed data in the file.
  set(separate_sections -ffunction-sections $<$<NOT:$<PLATFORM_ID:Windows>>:-fdata-sections>)
  add_compile_options(${separate_sections})
  add_subdirectory(ports)
  if(NOT APPLE AND NOT EMSCRIPTEN)
    add_link_options(LINKER:--gc-sections)
  endif()
else()
  include(libraries.cmake)
endif()

if(WIN32)
  set(other_system posix)
else()
  set(other_system windows)
endif()

# Makes the static library sprat_FOLDER, which uses the libraries that follow.
function(add_folder folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.c)
  list(FILTER sources EXCLUDE REGEX "/os/${other_system}/[^/]*$")
  add_library(sprat_${folder} STATIC ${sources})
  target_link_libraries(sprat_${folder} PUBLIC ${ARGN})
endfunction()

# The core's only include folder is its own, so the compiler keeps our other headers out of it.
add_folder(core core_libraries m)
include(embed_files.cmake)
embed_files(sprat_core BUILTIN_FILES ${CMAKE_CURRENT_SOURCE_DIR}/core/text/builtin)
target_include_directories(sprat_core PUBLIC core)

# The calls within Lua that core/script/lua_wraps.c takes over. That needs a static Lua, and a
# linker with --wrap.
set(lua_wraps luaS_hash luaH_getn luaH_finishset luaH_set luaH_setint luaH_resizearray
              luaT_gettm luaO_tostring luaD_precall pow fmod)
list(TRANSFORM lua_wraps PREPEND LINKER:--wrap=)
include(CheckLinkerFlag)
check_linker_flag(C LINKER:--wrap=luaS_hash HAS_LINKER_WRAP)
if(HAS_LINKER_WRAP AND NOT lua_is_unwrappable)
  target_link_options(sprat_core PUBLIC ${lua_wraps} LINKER:--undefined=wraps_open
                      LINKER:--undefined=shortcuts_open)
else()
  message(WARNING "Without a static Lua 5.4.4 or later and a linker with --wrap, some carts will "
                  "not replay exactly; see docs/machine.md")
  target_compile_definitions(sprat_core PRIVATE SPRAT_PLAIN_LUA)
endif()

if(EMSCRIPTEN OR SPRAT_TESTS)
  add_subdirectory(apps/web)
endif()
if(EMSCRIPTEN)
  return()
endif()

if(WIN32)
  add_folder(os sprat_core ole32 uuid)
else()
  find_package(Threads REQUIRED)
  add_folder(os sprat_core Threads::Threads)
endif()
add_folder(convert sprat_core convert_libraries)
target_include_directories(sprat_os PUBLIC .)
target_include_directories(sprat_convert PUBLIC .)
add_folder(disk sprat_os sprat_convert)
embed_files(sprat_disk TEMPLATE_FILES ${PROJECT_SOURCE_DIR}/carts/templates)
add_folder(export sprat_disk)
add_folder(run sprat_disk)
add_folder(shelf sprat_disk)
add_folder(studio sprat_export)
add_subdirectory(apps/libretro)
if(SPRAT_WINDOW)
  add_folder(sdl sprat_run sdl_libraries)
  add_subdirectory(apps/player)
  add_subdirectory(apps/sprat)
endif()
