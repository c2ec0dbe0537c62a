include(GNUInstallDirs)
set(root ${PROJECT_SOURCE_DIR})
set(share ${CMAKE_INSTALL_DATADIR})

# The studio finds the shipped carts by this path from the program, so the tree may be moved.
file(RELATIVE_PATH share_from_program ${CMAKE_INSTALL_FULL_BINDIR}
     ${CMAKE_INSTALL_FULL_DATADIR}/sprat)
target_compile_definitions(sprat_commands PRIVATE SPRAT_SHARE="${share_from_program}/")

add_custom_command(OUTPUT sprat.1 DEPENDS sprat manual.sh sprat.1.in VERBATIM
  COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/manual.sh $<TARGET_FILE:sprat> sprat.1)
add_custom_target(installed_files ALL DEPENDS sprat.1)
if(TARGET sprat_libretro)
  add_dependencies(installed_files sprat_libretro)
endif()

install(TARGETS sprat)
install(DIRECTORY ${root}/carts ${root}/sfx ${root}/music DESTINATION ${share}/sprat PATTERN ".*" EXCLUDE)
# The players that have been built. cpack builds them all first.
install(DIRECTORY ${PROJECT_BINARY_DIR}/players DESTINATION ${share}/sprat USE_SOURCE_PERMISSIONS OPTIONAL)
install(DIRECTORY ${root}/docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES ${root}/README.md ${root}/LICENSE ${root}/carts/curious-fishing/fonts/licences.txt
        DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/sprat.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES completion.bash DESTINATION ${share}/bash-completion/completions RENAME sprat)
install(FILES completion.zsh DESTINATION ${share}/zsh/vendor-completions RENAME _sprat)
install(FILES sprat.desktop DESTINATION ${share}/applications)
install(FILES sprat.svg DESTINATION ${share}/icons/hicolor/scalable/apps)
install(FILES sprat.xml DESTINATION ${share}/mime/packages)

set(CPACK_GENERATOR DEB)
set(CPACK_INSTALL_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/complete_build.cmake)
set(CPACK_SPRAT_BUILD ${PROJECT_BINARY_DIR})
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT Sprat)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "fantasy console with Lua and a tracker synth")
set(CPACK_PACKAGE_DESCRIPTION
    "Sprat runs and edits games of 128x128 pixels and 16 colours, exports their\n\
music, and plays PICO-8 carts. It comes with four games.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
