# Only tests/bench/run builds this.
add_executable(time-frame EXCLUDE_FROM_ALL time_frame.c)
target_link_libraries(time-frame PRIVATE console)
