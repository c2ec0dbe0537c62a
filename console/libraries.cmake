# Finds the system's libraries.
find_package(PkgConfig REQUIRED)
find_package(GIF REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(SDL REQUIRED IMPORTED_TARGET GLOBAL sdl2>=2.0.18)
pkg_check_modules(CORE_LIBS REQUIRED IMPORTED_TARGET GLOBAL sndfile samplerate vorbis ogg libpng
                  zlib libutf8proc fribidi)
pkg_check_modules(CONVERT_LIBS REQUIRED IMPORTED_TARGET GLOBAL flac vorbisenc freetype2)
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)

# Exactly 5.4, whatever the system calls it. A static Lua makes each API call a third cheaper.
pkg_search_module(LUA REQUIRED lua5.4 lua-5.4 lua54 lua)
if(NOT LUA_VERSION MATCHES "^5\\.4")
  message(FATAL_ERROR "Sprat needs Lua 5.4, and found ${LUA_VERSION}")
endif()
list(GET LUA_LIBRARIES 0 lua_name)
find_library(LUA_LIBRARY NAMES lib${lua_name}.a ${lua_name} HINTS ${LUA_LIBRARY_DIRS} REQUIRED)

# MIDI keyboards are optional.
find_path(PORTMIDI_INCLUDE_DIR portmidi.h)
find_library(PORTMIDI_LIBRARY portmidi)
