if(NOT SPRAT_WINDOW)
  add_executable(sprat_headless ports/headless.c)
  target_link_libraries(sprat_headless PRIVATE sprat_run)
  return()
endif()

if(WIN32)
  include(ports/windows/unit.cmake)
else()
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
  set(cmocka PkgConfig::CMOCKA)
endif()
# The system's Python comes first, because that is the one its package manager gave modules to.
find_program(PYTHON python3 HINTS /usr/bin REQUIRED)

# unit/FOLDER/test_*.c are cmocka programs. Other C files there are shared by that folder's tests.
file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/unit unit/* unit/core/*)
list(FILTER folders EXCLUDE REGEX "\\.")
foreach(folder ${folders})
  get_filename_component(module ${folder} NAME)
  file(GLOB programs CONFIGURE_DEPENDS unit/${folder}/test_*.c)
  list(FILTER programs EXCLUDE REGEX "/test_(${left_out})\\.c$")
  file(GLOB shared CONFIGURE_DEPENDS unit/${folder}/*.c)
  list(FILTER shared EXCLUDE REGEX "/test_[^/]*$")
  set(libraries sprat_commands ${cmocka})
  if(shared)
    add_library(${module}_support STATIC ${shared})
    target_include_directories(${module}_support PUBLIC unit)
    target_link_libraries(${module}_support PUBLIC ${libraries})
    list(PREPEND libraries ${module}_support)
  endif()
  foreach(program ${programs})
    get_filename_component(name ${program} NAME_WE)
    add_executable(${module}_${name} ${program})
    target_include_directories(${module}_${name} PRIVATE unit)
    target_link_libraries(${module}_${name} PRIVATE ${libraries})
    add_test(NAME unit.${module}.${name} COMMAND ${module}_${name}
             WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  endforeach()
endforeach()

if(WIN32)
  return()
endif()

# The reference that the loudness meter is held to.
pkg_check_modules(EBUR128 REQUIRED IMPORTED_TARGET libebur128)
target_link_libraries(export_test_meter PRIVATE PkgConfig::EBUR128)

# The program as it runs on a CPU without AVX2. Its own objects hide those of the library.
file(GLOB_RECURSE vector_sources CONFIGURE_DEPENDS ../console/core/audio/*.c
     ../console/core/base/hash.c ../console/convert/sound/*.c ../console/export/bounce.c
     ../console/export/meter.c)
add_executable(sprat_narrow ../console/apps/sprat/main.c ${vector_sources})
target_compile_definitions(sprat_narrow PRIVATE SPRAT_NARROW)
target_link_libraries(sprat_narrow PRIVATE sprat_commands)

add_executable(studio_frames bench/studio_frames.c)
target_link_libraries(studio_frames PRIVATE studio_support)

# Adds each Python file that matches `pattern` as a test that drives the built program.
function(add_python_tests prefix pattern)
  file(GLOB scripts CONFIGURE_DEPENDS ${pattern})
  foreach(script ${scripts})
    get_filename_component(name ${script} NAME_WE)
    add_test(NAME ${prefix}.${name} COMMAND ${PYTHON} -B ${script}
             WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${prefix}.${name} PROPERTIES TIMEOUT 600 ENVIRONMENT
      "SPRAT_BUILD=${PROJECT_BINARY_DIR};PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/cli")
  endforeach()
endfunction()

add_python_tests(cli cli/test_*.py)

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite ${suites})
  get_filename_component(folder ${suite} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
