# The zip of Sprat for Windows. All is in one folder, which may be put anywhere.
target_compile_definitions(sprat_commands PRIVATE SPRAT_SHARE="")
make_windows_program(sprat Sprat)

add_executable(sprat_launcher ${CMAKE_CURRENT_LIST_DIR}/launcher.c)
set_target_properties(sprat_launcher PROPERTIES OUTPUT_NAME sprat SUFFIX .com
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(sprat sprat_launcher)

set(root ${PROJECT_SOURCE_DIR})
write_notices(${PROJECT_BINARY_DIR}/notices.txt core convert sdl program)
install(TARGETS sprat sprat_launcher DESTINATION .)
install(DIRECTORY ${root}/carts ${root}/sfx ${root}/music ${root}/docs ${root}/build/players
        DESTINATION . PATTERN ".*" EXCLUDE)
install(FILES ${root}/README.md ${root}/LICENSE ${PROJECT_BINARY_DIR}/notices.txt DESTINATION .)

set(CPACK_GENERATOR ZIP)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_FILE_NAME sprat-${PROJECT_VERSION}-windows)
include(CPack)
