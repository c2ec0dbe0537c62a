# Only tests/bench/run builds these.
add_executable(time-frame EXCLUDE_FROM_ALL time_frame.c)
target_link_libraries(time-frame PRIVATE sprat_commands)
add_executable(time-steps EXCLUDE_FROM_ALL time_steps.c)
target_link_libraries(time-steps PRIVATE sprat_commands)
