# Linux on 64-bit ARM, as in handhelds, with Debian's cross compiler. It builds the libretro core.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
set(SPRAT_WINDOW OFF CACHE BOOL "")
