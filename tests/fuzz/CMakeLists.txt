find_package(ZLIB REQUIRED)
add_library(fuzz_targets OBJECT targets.c expect.c formats.c text.c studio.c code.c media.c maps.c
            lists.c)
target_link_libraries(fuzz_targets PUBLIC sprat_commands ZLIB::ZLIB)

add_executable(fuzz_quick quick.c)
target_link_libraries(fuzz_quick PRIVATE fuzz_targets)
add_test(NAME fuzz.quick COMMAND fuzz_quick WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

# Only tests/fuzz/run builds this, with clang.
add_executable(fuzz_guided EXCLUDE_FROM_ALL guided.c)
target_link_libraries(fuzz_guided PRIVATE fuzz_targets)
target_link_options(fuzz_guided PRIVATE -fsanitize=fuzzer)
