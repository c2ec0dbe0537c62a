# The program that an exported game is. The one that an export copies is built with SPRAT_STATIC.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(sprat-player ${sources})
target_link_libraries(sprat-player PRIVATE sprat_sdl)
if(WIN32)
  # An export writes the game's title over this.
  string(REPEAT " " 120 room)
  make_windows_program(sprat-player "Sprat${room}")
endif()

if(SPRAT_PLAYER_FOLDER)
  target_link_options(sprat-player PRIVATE -s)
  write_notices(${CMAKE_CURRENT_BINARY_DIR}/notices.txt core convert sdl program)
  add_custom_target(player VERBATIM
    COMMAND ${CMAKE_COMMAND} -E make_directory ${SPRAT_PLAYER_FOLDER}
    COMMAND ${CMAKE_COMMAND} -E copy_if_different $<TARGET_FILE:sprat-player> notices.txt
            ${SPRAT_PLAYER_FOLDER})
endif()
