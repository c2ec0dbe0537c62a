# sprat_libretro.so, and the file that describes it to a frontend.
find_path(LIBRETRO_INCLUDE_DIR libretro.h PATHS /usr/include PATH_SUFFIXES libretro-common
          NO_CMAKE_FIND_ROOT_PATH)
if(NOT LIBRETRO_INCLUDE_DIR)
  message(STATUS "Without libretro.h there is no libretro core")
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(sprat_libretro MODULE ${sources})
target_include_directories(sprat_libretro SYSTEM PRIVATE ${LIBRETRO_INCLUDE_DIR})
target_link_libraries(sprat_libretro PRIVATE sprat_disk)
set_target_properties(sprat_libretro PROPERTIES PREFIX ""
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  # The frontend may have a Lua of its own. And a cart that could not be stopped is still running
  # this code after the frontend has let go of it.
  target_link_options(sprat_libretro PRIVATE LINKER:--exclude-libs,ALL LINKER:-z,nodelete)
  # See streams.c.
  target_link_options(sprat_libretro PRIVATE LINKER:--wrap=stdin,--wrap=stdout,--wrap=stderr)
endif()
configure_file(sprat_libretro.info.in ${PROJECT_BINARY_DIR}/sprat_libretro.info)

if(NOT WIN32)
  include(GNUInstallDirs)
  # The Debian package goes into /usr, whatever prefix the build has.
  set(libraries ${CMAKE_INSTALL_LIBDIR})
  if(CMAKE_LIBRARY_ARCHITECTURE AND libraries STREQUAL lib)
    set(libraries lib/${CMAKE_LIBRARY_ARCHITECTURE})
  endif()
  install(TARGETS sprat_libretro DESTINATION ${libraries}/libretro OPTIONAL)
  install(FILES ${PROJECT_BINARY_DIR}/sprat_libretro.info
          DESTINATION ${CMAKE_INSTALL_DATADIR}/libretro/info)
endif()
