# The commands are a library, so that tests can link them.
file(GLOB sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/main\\.c$")
add_library(sprat_commands STATIC ${sources})
target_link_libraries(sprat_commands PUBLIC sprat_studio sprat_shelf sprat_sdl)

add_executable(sprat main.c)
target_link_libraries(sprat PRIVATE sprat_commands $<TARGET_NAME_IF_EXISTS:mp3_encoder>)
set_target_properties(sprat PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(WIN32)
  include(../../ports/windows/package.cmake)
  return()
endif()

# The tables of bindings and commands make thousands of relocations, which are all read at each
# start. The check runs its program, because a linker can be newer than its C library.
include(CheckCSourceRuns)
set(CMAKE_REQUIRED_LINK_OPTIONS -Wl,-z,pack-relative-relocs)
if(NOT CMAKE_CROSSCOMPILING)
  check_c_source_runs("int n, *p = &n; int main(void) { return *p; }" HAS_PACKED_RELOCATIONS)
endif()
if(HAS_PACKED_RELOCATIONS)
  target_link_options(sprat PRIVATE ${CMAKE_REQUIRED_LINK_OPTIONS})
endif()
unset(CMAKE_REQUIRED_LINK_OPTIONS)

add_subdirectory(packaging)
