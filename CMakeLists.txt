cmake_minimum_required(VERSION 3.18)
project(sprat VERSION 0.1.0 LANGUAGES C)

option(SPRAT_TESTS "Build the tests and benchmarks" OFF)
option(SPRAT_WERROR "Treat warnings as errors" OFF)
option(SPRAT_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(SPRAT_STATIC "Build the libraries from their sources, and link them in" ${CMAKE_CROSSCOMPILING})
option(SPRAT_WINDOW "Build what needs SDL: the player and the studio" ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
# Assertions stay on: none is in an inner loop.
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# A fused multiply-add rounds differently, and replays and exports must not depend on the CPU.
add_compile_options(-Wall -Wextra -Wshadow -Wstrict-prototypes -ffp-contract=off)
# Nothing reads errno or floating-point flags after maths, and keeping them exact slows inner loops.
add_compile_options(-fno-math-errno -fno-trapping-math)
add_compile_definitions(_XOPEN_SOURCE=700 _DARWIN_C_SOURCE SPRAT_VERSION="${PROJECT_VERSION}")
if(WIN32)
  # GCC would hold our formats to Microsoft's printf(), which is not the one that is linked.
  add_compile_options(-Wno-format)
  # For gmtime_r() and localtime_r().
  add_compile_definitions(_POSIX_THREAD_SAFE_FUNCTIONS)
endif()
if(SPRAT_WERROR)
  add_compile_options(-Werror)
endif()
if(SPRAT_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -O1 -g1 -fno-omit-frame-pointer)
  add_link_options(${sanitizers})
  # Clang counts NULL + 0, the end of an empty array, as an overflow. GCC keeps the check.
  add_compile_options($<$<C_COMPILER_ID:Clang,AppleClang>:-fno-sanitize=pointer-overflow>)
endif()

add_subdirectory(console)

if(SPRAT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
