# Finds the system's libraries.
find_package(PkgConfig REQUIRED)
find_package(GIF REQUIRED)
pkg_check_modules(CORE_LIBS REQUIRED IMPORTED_TARGET GLOBAL sndfile samplerate vorbis ogg libpng
                  zlib libutf8proc fribidi expat yajl libzstd)
pkg_check_modules(CONVERT_LIBS REQUIRED IMPORTED_TARGET GLOBAL flac vorbisenc freetype2)
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)

# Exactly 5.4, whatever the system calls it. A static Lua makes each API call a third cheaper.
pkg_search_module(LUA lua5.4 lua-5.4 lua54 lua)
if(LUA_VERSION MATCHES "^5\\.4")
  list(GET LUA_LIBRARIES 0 lua_name)
  find_library(LUA_LIBRARY NAMES lib${lua_name}.a ${lua_name} HINTS ${LUA_LIBRARY_DIRS} REQUIRED)
  if(NOT LUA_LIBRARY MATCHES "\\.a$" OR LUA_VERSION VERSION_LESS 5.4.4)
    set(lua_is_unwrappable ON)
  elseif(CMAKE_SYSTEM_NAME STREQUAL Linux)
    # Lua's interpreter is up to a fifth slower at some places in a cache line. Left to the linker,
    # its place would change with every edit of ours.
    set(aligned ${CMAKE_CURRENT_BINARY_DIR}/liblua_aligned.a)
    add_custom_command(OUTPUT ${aligned} DEPENDS ${LUA_LIBRARY} VERBATIM COMMAND ${CMAKE_OBJCOPY}
                       --set-section-alignment .text=64 ${LUA_LIBRARY} ${aligned})
    add_custom_target(aligned_lua DEPENDS ${aligned})
    add_dependencies(core_libraries aligned_lua)
    set(LUA_LIBRARY ${aligned})
  endif()
else()
  add_subdirectory(ports/lua)
  set(LUA_LIBRARY own_lua)
  set(LUA_INCLUDE_DIRS "")
endif()

target_link_libraries(core_libraries INTERFACE PkgConfig::CORE_LIBS ${CSV_LIBRARY} ${LUA_LIBRARY}
                      ${CMAKE_DL_LIBS})
target_include_directories(core_libraries SYSTEM INTERFACE ${LUA_INCLUDE_DIRS} ${CSV_INCLUDE_DIR})
target_link_libraries(convert_libraries INTERFACE PkgConfig::CONVERT_LIBS GIF::GIF)

if(SPRAT_WINDOW)
  pkg_check_modules(SDL REQUIRED IMPORTED_TARGET GLOBAL sdl2>=2.0.18)
  target_link_libraries(sdl_libraries INTERFACE PkgConfig::SDL)
  # MIDI keyboards are optional.
  find_path(PORTMIDI_INCLUDE_DIR portmidi.h)
  find_library(PORTMIDI_LIBRARY portmidi)
  if(PORTMIDI_INCLUDE_DIR AND PORTMIDI_LIBRARY)
    target_compile_definitions(sdl_libraries INTERFACE SPRAT_PORTMIDI)
    target_include_directories(sdl_libraries SYSTEM INTERFACE ${PORTMIDI_INCLUDE_DIR})
    target_link_libraries(sdl_libraries INTERFACE ${PORTMIDI_LIBRARY})
  endif()
endif()
