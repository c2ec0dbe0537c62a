# WebAssembly, with Emscripten and none of its JavaScript.
find_program(EM_CONFIG em-config REQUIRED)
execute_process(COMMAND ${EM_CONFIG} EMSCRIPTEN_ROOT OUTPUT_VARIABLE emscripten_root
                OUTPUT_STRIP_TRAILING_WHITESPACE)
include(${emscripten_root}/cmake/Modules/Platform/Emscripten.cmake)
# Lua's errors are longjmp(), which needs no JavaScript when it is WebAssembly's own exceptions.
set(CMAKE_C_FLAGS_INIT -msimd128)
set(CMAKE_EXE_LINKER_FLAGS_INIT -sSUPPORT_LONGJMP=wasm)
# Linking a trial program takes seconds.
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(HAS_LINKER_WRAP TRUE CACHE BOOL "")

# Starting emcc takes longer than compiling most files, so its clang is run directly, as emcc would.
if(NOT EMSCRIPTEN_CLANG)
  execute_process(COMMAND ${CMAKE_C_COMPILER} "-###" -sSUPPORT_LONGJMP=wasm -x c -c /dev/null
                  ERROR_VARIABLE plan)
  string(REGEX MATCH "\"([^\"]*/clang[^\"/]*)\"" found "${plan}")
  execute_process(COMMAND ${CMAKE_C_COMPILER} --cflags -sSUPPORT_LONGJMP=wasm OUTPUT_VARIABLE flags
                  OUTPUT_STRIP_TRAILING_WHITESPACE)
  set(EMSCRIPTEN_CLANG "\"${CMAKE_MATCH_1}\" ${flags}" CACHE INTERNAL "")
endif()
set(CMAKE_C_COMPILE_OBJECT "${EMSCRIPTEN_CLANG} <DEFINES> <INCLUDES> <FLAGS> -o <OBJECT> -c <SOURCE>")
