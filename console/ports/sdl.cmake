# SDL's row, with the back ends that sdl_config.h names.
set(parts . atomic audio audio/disk audio/dummy cpuinfo dynapi events file haptic haptic/dummy hidapi joystick
          libm
          locale misc power render render/software sensor sensor/dummy stdlib thread timer video video/dummy)
if(WIN32)
  list(APPEND parts audio/directsound audio/wasapi joystick/hidapi render/direct3d render/direct3d11
       render/direct3d12)
  foreach(part core filesystem joystick loadso locale misc thread timer video)
    list(APPEND parts ${part}/windows)
  endforeach()
  set(single_files src/thread/generic/SDL_syscond.c)
else()
  list(APPEND parts audio/alsa audio/pulseaudio core/linux core/unix filesystem/unix joystick/linux
       joystick/steam loadso/dlopen locale/unix misc/unix render/opengl render/opengles2
       thread/pthread timer/unix video/wayland video/x11)
endif()
list(TRANSFORM parts REPLACE ".+" "src/\\0/*.c")

port(sdl libsdl2 NOTICE LICENSE.txt src/hidapi/LICENSE-bsd.txt SOURCES ${parts} ${single_files}
     HEADERS include INCLUDE src/video/khronos)
target_compile_options(port_libsdl2 PUBLIC "SHELL:-include ${CMAKE_CURRENT_LIST_DIR}/sdl_config.h"
                       PRIVATE -Os)

if(WIN32)
  target_link_libraries(port_libsdl2 PUBLIC gdi32 imm32 ole32 oleaut32 setupapi uuid version winmm)
  port(sdl portmidi NOTICE license.txt HEADERS pm_common INCLUDE porttime
       SOURCES pm_common/*.c pm_win/*.c porttime/porttime.c porttime/ptwinmm.c EXPORT SPRAT_PORTMIDI)
  target_link_libraries(port_portmidi PUBLIC winmm)
elseif(NOT APPLE)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(DESKTOP REQUIRED dbus-1 ibus-1.0 libdecor-0)
  target_include_directories(port_libsdl2 PRIVATE ${DESKTOP_INCLUDE_DIRS})
  target_compile_definitions(port_libsdl2 PRIVATE _GNU_SOURCE)
  target_link_libraries(port_libsdl2 PUBLIC ${CMAKE_DL_LIBS})

  find_program(WAYLAND_SCANNER wayland-scanner REQUIRED)
  get_source(libsdl2)
  target_sources(port_libsdl2 PRIVATE shims/sdl_strdup.c)
  set_source_files_properties(${folder}/src/audio/pulseaudio/SDL_pulseaudio.c
                              PROPERTIES COMPILE_DEFINITIONS SDL_strdup_REAL=strdup_or_null)

  file(GLOB protocols ${folder}/wayland-protocols/*.xml)
  foreach(protocol ${protocols})
    get_filename_component(name ${protocol} NAME_WE)
    add_custom_command(OUTPUT libsdl2/${name}.c libsdl2/${name}-client-protocol.h VERBATIM
      COMMAND ${WAYLAND_SCANNER} private-code ${protocol} libsdl2/${name}.c
      COMMAND ${WAYLAND_SCANNER} client-header ${protocol} libsdl2/${name}-client-protocol.h)
    target_sources(port_libsdl2 PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/libsdl2/${name}.c)
  endforeach()
endif()
