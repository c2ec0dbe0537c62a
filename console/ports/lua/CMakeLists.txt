# Lua 5.4 for a system that has another version, and perhaps no apt: Debian's source package, with
# its two security fixes.
set(SPRAT_LUA_MIRRORS https://ftp.debian.org/debian/pool/main/l/lua5.4
    https://archive.debian.org/debian/pool/main/l/lua5.4
    CACHE STRING "Folders, as URLs, that may hold Debian's source of Lua 5.4")
set(here ${CMAKE_CURRENT_BINARY_DIR})
set(folder ${here}/lua-5.4.4)

function(unpack name hash)
  foreach(mirror ${SPRAT_LUA_MIRRORS})
    file(DOWNLOAD ${mirror}/${name} ${here}/${name} TLS_VERIFY ON INACTIVITY_TIMEOUT 30 STATUS status)
    file(SHA256 ${here}/${name} found)
    if(found STREQUAL hash)
      file(ARCHIVE_EXTRACT INPUT ${here}/${name} DESTINATION ${here})
      return()
    endif()
  endforeach()
  message(FATAL_ERROR "This system has no Lua 5.4, and no mirror had ${name} with the SHA-256 "
          "${hash}. Install Lua 5.4's development package, or put that file in a folder and pass "
          "-DSPRAT_LUA_MIRRORS=file://FOLDER")
endfunction()

if(NOT EXISTS ${folder}/is_ready)
  message(STATUS "This system has no Lua 5.4, so its source is being downloaded")
  find_program(PATCH patch REQUIRED)
  unpack(lua5.4_5.4.4.orig.tar.gz 164c7849653b80ae67bec4b7473b884bf5cc8d2dca05653475ec2ed27b9ebf61)
  unpack(lua5.4_5.4.4-3+deb12u1.debian.tar.xz
         2d8e0e380722c648cfeffb8d58287865619b4d035544d93d7ef3a2eaf627abe6)
  file(GLOB fixes ${here}/debian/patches/*-cve-*.patch)
  foreach(fix ${fixes})
    execute_process(COMMAND ${PATCH} -s -p1 -d ${folder} -i ${fix} RESULT_VARIABLE failure)
    if(failure)
      message(FATAL_ERROR "Could not apply ${fix}")
    endif()
  endforeach()
  file(TOUCH ${folder}/is_ready)
endif()

file(GLOB sources ${folder}/src/*.c)
list(FILTER sources EXCLUDE REGEX "/luac?\\.c$")
add_library(own_lua STATIC ${sources})
target_include_directories(own_lua SYSTEM PUBLIC ${folder}/src)
target_compile_definitions(own_lua PRIVATE LUA_COMPAT_5_3 LUA_USE_POSIX)
target_compile_options(own_lua PRIVATE -w ${lua_options})
