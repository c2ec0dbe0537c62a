cmake_minimum_required(VERSION 3.18)
project(sprat VERSION 0.1.0 LANGUAGES C)

option(SPRAT_TESTS "Build the tests and benchmarks" OFF)
option(SPRAT_WERROR "Treat warnings in console/ as errors" OFF)
option(SPRAT_SANITIZE "Build with AddressSanitizer and UBSan" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
# Assertions stay on: none is in an inner loop.
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# A fused multiply-add rounds differently, and replays and exports must not depend on the CPU.
add_compile_options(-Wall -Wextra -Wshadow -Wstrict-prototypes -ffp-contract=off)
# Nothing reads errno or floating-point flags after maths, and keeping them exact slows inner loops.
add_compile_options(-fno-math-errno -fno-trapping-math)
add_compile_definitions(_XOPEN_SOURCE=700 _DARWIN_C_SOURCE SPRAT_VERSION="${PROJECT_VERSION}")
if(SPRAT_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -O1 -g1 -fno-omit-frame-pointer)
  add_link_options(${sanitizers})
  # Clang counts NULL + 0, the end of an empty array, as an overflow. GCC keeps the check.
  add_compile_options($<$<C_COMPILER_ID:Clang,AppleClang>:-fno-sanitize=pointer-overflow>)
endif()

find_package(PkgConfig REQUIRED)
find_package(GIF REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(SDL REQUIRED IMPORTED_TARGET sdl2>=2.0.18)
pkg_check_modules(LIBS REQUIRED IMPORTED_TARGET sndfile samplerate flac vorbisenc vorbis ogg
                  libpng zlib libutf8proc freetype2 fribidi)
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)

# Exactly 5.4, whatever the system calls it. A static Lua makes each API call a third cheaper.
pkg_search_module(LUA REQUIRED lua5.4 lua-5.4 lua54 lua)
if(NOT LUA_VERSION MATCHES "^5\\.4")
  message(FATAL_ERROR "Sprat needs Lua 5.4, and found ${LUA_VERSION}")
endif()
list(GET LUA_LIBRARIES 0 lua_name)
find_library(LUA_LIBRARY NAMES lib${lua_name}.a ${lua_name} HINTS ${LUA_LIBRARY_DIRS} REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS console/*.c)
list(FILTER sources EXCLUDE REGEX "/console/cli/main\\.c$")
include(console/text/builtin.cmake)
add_library(console STATIC ${sources} ${builtin_source})
target_include_directories(console PUBLIC console)
target_include_directories(console SYSTEM PUBLIC ${LUA_INCLUDE_DIRS} ${CSV_INCLUDE_DIR})
target_link_libraries(console PUBLIC PkgConfig::SDL PkgConfig::LIBS GIF::GIF Threads::Threads
                                     ${CSV_LIBRARY} ${LUA_LIBRARY} ${CMAKE_DL_LIBS} m)

# The calls within Lua that console/script/lua_wraps.c takes over. That needs a static Lua, and a
# linker with --wrap.
set(lua_wraps luaS_hash luaH_getn luaH_finishset luaH_set luaH_setint luaH_resizearray
              luaT_gettm luaO_tostring pow)
list(TRANSFORM lua_wraps PREPEND LINKER:--wrap=)
include(CheckLinkerFlag)
check_linker_flag(C LINKER:--wrap=luaS_hash HAS_LINKER_WRAP)
if(HAS_LINKER_WRAP AND LUA_LIBRARY MATCHES "\\.a$" AND LUA_VERSION VERSION_GREATER_EQUAL 5.4.4)
  target_link_options(console PUBLIC ${lua_wraps} LINKER:--undefined=wraps_open)
else()
  message(WARNING "Without a static Lua 5.4.4 or later and a linker with --wrap, some carts will "
                  "not replay exactly; see docs/machine.md")
  target_compile_definitions(console PRIVATE SPRAT_PLAIN_LUA)
endif()

# MIDI keyboards are optional.
find_path(PORTMIDI_INCLUDE_DIR portmidi.h)
find_library(PORTMIDI_LIBRARY portmidi)
if(PORTMIDI_INCLUDE_DIR AND PORTMIDI_LIBRARY)
  set_source_files_properties(console/host/midi_in.c PROPERTIES COMPILE_DEFINITIONS SPRAT_PORTMIDI)
  target_include_directories(console SYSTEM PUBLIC ${PORTMIDI_INCLUDE_DIR})
  target_link_libraries(console PUBLIC ${PORTMIDI_LIBRARY})
endif()

add_executable(sprat console/cli/main.c)
target_link_libraries(sprat PRIVATE console)
# The tables of bindings and commands make thousands of relocations, which are all read at each
# start. The check runs its program, because a linker can be newer than its C library.
include(CheckCSourceRuns)
set(CMAKE_REQUIRED_LINK_OPTIONS -Wl,-z,pack-relative-relocs)
check_c_source_runs("int n, *p = &n; int main(void) { return *p; }" HAS_PACKED_RELOCATIONS)
if(HAS_PACKED_RELOCATIONS)
  target_link_options(sprat PRIVATE ${CMAKE_REQUIRED_LINK_OPTIONS})
endif()
unset(CMAKE_REQUIRED_LINK_OPTIONS)

if(SPRAT_WERROR)
  target_compile_options(console PRIVATE -Werror)
  target_compile_options(sprat PRIVATE -Werror)
endif()

add_subdirectory(packaging)

if(SPRAT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
