# Lets the unit tests be built for Windows. ../test_windows.py runs them under wine.
include(${PROJECT_SOURCE_DIR}/console/ports/port.cmake)
set(library_groups test)
add_library(test_libraries INTERFACE)
port(test cmocka NOTICE COPYING SOURCES src/cmocka.c HEADERS include EXPORT CMOCKA_STATIC
     DEFINE HAVE_MALLOC_H HAVE_INTTYPES_H HAVE_SIGNAL_H HAVE_VSNPRINTF HAVE_SNPRINTF
            HAVE_GCC_THREAD_LOCAL_STORAGE)
target_compile_options(port_cmocka PRIVATE -w)

add_library(posix_stand_ins STATIC ${CMAKE_CURRENT_LIST_DIR}/posix.c)
target_include_directories(posix_stand_ins PUBLIC ${CMAKE_CURRENT_LIST_DIR})
target_compile_options(posix_stand_ins INTERFACE -O0 "SHELL:-include posix.h")
target_link_options(posix_stand_ins INTERFACE -s)
target_link_libraries(posix_stand_ins PUBLIC test_libraries sprat_os pthread)
set(cmocka posix_stand_ins)

# These fork, make links, change users, or compare with a library or device that is not built here.
set(left_out "bad_disk|files|recovery|writers|wildcard|meter|controls|midi_in")
