file(GLOB solver_sources CONFIGURE_DEPENDS solver/*.c)
add_executable(fishing-solver ${solver_sources})
set_target_properties(fishing-solver PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_python_tests(game test_*.py)
