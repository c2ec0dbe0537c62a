# Builds the libraries from Debian's sources, statically and for any toolchain. This takes the place
# of ../libraries.cmake when SPRAT_STATIC is on. port.cmake says what a row can hold.
include(port.cmake)

# Sprat's warnings, sanitizers and strict dialect are not for other people's code.
set_directory_properties(PROPERTIES COMPILE_OPTIONS "-w;-ffp-contract=off;-fno-math-errno"
                                    COMPILE_DEFINITIONS NDEBUG)
add_compile_options(${separate_sections})

set(c_headers HAVE_STDINT_H=1 HAVE_INTTYPES_H=1 HAVE_STDLIB_H=1 HAVE_STRING_H=1 HAVE_STDBOOL_H=1
              HAVE_STRINGS_H=1 HAVE_UNISTD_H=1 HAVE_SYS_TYPES_H=1 HAVE_SYS_STAT_H=1)
set(little_endian CPU_IS_LITTLE_ENDIAN=1 CPU_IS_BIG_ENDIAN=0)
set(exact_clipping CPU_CLIPS_POSITIVE=0 CPU_CLIPS_NEGATIVE=0)
if(WIN32)
  set(flac_system src/share/win_utf8_io/*.c)
  set(sndfile_system OS_IS_WIN32=1 USE_WINDOWS_API=1 HAVE_IO_H HAVE_DECL_S_IRGRP=0 SIZEOF_LONG=4)
else()
  set(sndfile_system OS_IS_WIN32=0 USE_WINDOWS_API=0 HAVE_DECL_S_IRGRP=1 HAVE_GMTIME_R
                     SIZEOF_LONG=${CMAKE_SIZEOF_VOID_P})
  set(lua_system $<$<NOT:$<PLATFORM_ID:Emscripten>>:LUA_USE_POSIX>)
endif()

port(core lua5.4 NOTICE debian/copyright SOURCES src/*.c EXCEPT "lua|luac|linit|loadlib|liolib|loslib"
     HEADERS src EMPTY lua5.4-deb-multiarch.h
     DEFINE LUA_COMPAT_5_3 ${lua_system})
target_compile_options(port_lua5.4 PRIVATE ${lua_options})
if(WIN32)
  target_compile_options(port_lua5.4 PRIVATE "SHELL:-include ${CMAKE_CURRENT_LIST_DIR}/shims/lua_c99.h")
endif()
port(core utf8proc NOTICE LICENSE.md SOURCES utf8proc.c HEADERS . EXPORT UTF8PROC_STATIC)
port(core fribidi NOTICE COPYING SOURCES lib/*.c HEADERS lib
     TEMPLATE lib/fribidi-config.h.in fribidi-config.h VALUES SIZEOF_INT=4
     DEFINE ${c_headers} STDC_HEADERS=1 HAVE_STRINGIZE EXPORT FRIBIDI_LIB_STATIC)
port(core libcsv NOTICE COPYING.LESSER SOURCES libcsv.c HEADERS .)
port(core zlib NOTICE README SOURCES *.c EXCEPT "gz.*" HEADERS .)
port(core expat NOTICE COPYING HEADERS expat/lib EMPTY expat_config.h
     SOURCES expat/lib/xmlparse.c expat/lib/xmlrole.c expat/lib/xmltok.c
     DEFINE BYTEORDER=1234 XML_MIN_SIZE XML_POOR_ENTROPY XML_GE=1 XML_DTD XML_CONTEXT_BYTES=1024
     EXPORT XML_STATIC)
port(core yajl NOTICE COPYING SOURCES src/*.c EXCEPT "yajl_(gen|tree|version)"
     TEMPLATE src/api/yajl_common.h yajl/yajl_common.h src/api/yajl_parse.h yajl/yajl_parse.h)
port(core libzstd NOTICE LICENSE SOURCES lib/common/*.c lib/decompress/*.c lib/compress/*.c HEADERS lib
     DEFINE HUF_FORCE_DECOMPRESS_X1 ZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT ZSTD_NO_INLINE
            ZSTD_STRIP_ERROR_STRINGS ZSTD_DISABLE_ASM ZSTD_TRACE=0 DYNAMIC_BMI2=0)
port(core libpng1.6 NOTICE LICENSE SOURCES png*.c EXCEPT pngtest HEADERS . USES zlib
     TEMPLATE scripts/pnglibconf.h.prebuilt pnglibconf.h DEFINE PNG_ARM_NEON_OPT=0)
port(core libsamplerate NOTICE COPYING SOURCES src/*.c HEADERS include
     DEFINE ${c_headers} ${exact_clipping} ENABLE_SINC_FAST_CONVERTER ENABLE_SINC_MEDIUM_CONVERTER
            PACKAGE="libsamplerate" VERSION="")
port(core libogg NOTICE COPYING SOURCES src/*.c HEADERS include
     TEMPLATE include/ogg/config_types.h.in ogg/config_types.h
     VALUES INCLUDE_INTTYPES_H=0 INCLUDE_STDINT_H=1 INCLUDE_SYS_TYPES_H=0 SIZE16=int16_t
            USIZE16=uint16_t SIZE32=int32_t USIZE32=uint32_t SIZE64=int64_t USIZE64=uint64_t)
port(core libvorbis NOTICE COPYING SOURCES lib/*.c EXCEPT "barkmel|psytune|tone|vorbisfile"
     HEADERS include INCLUDE lib USES libogg DEFINE $<$<NOT:$<BOOL:${WIN32}>>:HAVE_ALLOCA_H>)
port(core flac NOTICE COPYING.Xiph EXCEPT ".*_intrin_.*" HEADERS include USES libogg
     SOURCES src/libFLAC/*.c ${flac_system} INCLUDE src/libFLAC/include
     DEFINE ${c_headers} ${little_endian} FLAC__HAS_OGG=1 FLAC__NO_ASM HAVE_LROUND=1
            HAVE_FSEEKO _FILE_OFFSET_BITS=64
            PACKAGE_VERSION="1.4.2" EXPORT FLAC__NO_DLL)
port(core opus NOTICE COPYING SOURCES src/*.c celt/*.c silk/*.c silk/float/*.c
     EXCEPT ".*_demo|opus_compare" HEADERS include INCLUDE celt silk silk/float
     TEMPLATE include/opus.h opus/opus.h include/opus_multistream.h opus/opus_multistream.h
     DEFINE OPUS_BUILD VAR_ARRAYS HAVE_LRINTF HAVE_LRINT)
port(core mpg123 NOTICE COPYING SOURCES src/libmpg123/*.c src/compat/compat.c src/compat/compat_str.c
     EXCEPT "calctables|testcpu|getcpu.*|lfs_.*|dither|.*_(altivec|i386|i486)"
     HEADERS src/libmpg123 INCLUDE src src/compat EMPTY config.h
     TEMPLATE src/libmpg123/mpg123.h.in mpg123.h
     VALUES API_VERSION=47 BUILD_NO_LARGENAME=1 "INCLUDE_STDLIB_H=#include <stdlib.h>"
            "INCLUDE_SYS_TYPE_H=#include <sys/types.h>"
     DEFINE ${c_headers} HAVE_LIMITS_H HAVE_STDIO_H HAVE_STRERROR OPT_GENERIC REAL_IS_FLOAT IEEE_FLOAT
            GAPLESS FRAME_INDEX INDEX_SIZE=1000 ACCURATE_ROUNDING USE_NEW_HUFFTABLE NO_CATCHSIGNAL
            NO_WARNING NO_ERRORMSG NO_ERETURN HAVE_DIRENT_H _FILE_OFFSET_BITS=64 SIZEOF_OFF_T=8
            lfs_alias_t=off_t)
port(core libsndfile NOTICE COPYING src/ALAC/LICENSE src/GSM610/COPYRIGHT
     SOURCES src/*.c src/ALAC/*.c src/G72x/*.c src/GSM610/*.c
     EXCEPT "test_.*|.*_test|new|mpeg_l3_encode" SHIMS no_mp3_encoder.c
     HEADERS include INCLUDE src EMPTY config.h USES libvorbis flac opus mpg123
     DEFINE ${c_headers} ${little_endian} ${exact_clipping} ${sndfile_system}
            HAVE_EXTERNAL_XIPH_LIBS=1 HAVE_MPEG=1 HAVE_LRINT=1 HAVE_LRINTF=1 HAVE_SSIZE_T=1 HAVE_GMTIME
            HAVE_SYS_TIME_H=1 HAVE_GETTIMEOFDAY=1 COMPILER_IS_GCC=1 SIZEOF_INT64_T=8 SIZEOF_WCHAR_T=4
            _FILE_OFFSET_BITS=64 SIZEOF_OFF_T=8 PACKAGE_NAME="libsndfile" PACKAGE_VERSION="1.2.0")

port(convert giflib NOTICE COPYING HEADERS .
     SOURCES egif_lib.c gif_err.c gif_hash.c gifalloc.c openbsd-reallocarray.c)
port(convert lame NOTICE COPYING SOURCES libmp3lame/*.c EXCEPT mpglib_interface HEADERS include
     INCLUDE libmp3lame TEMPLATE include/lame.h lame/lame.h
     DEFINE ${c_headers} STDC_HEADERS HAVE_LIMITS_H HAVE_ERRNO_H HAVE_FCNTL_H TAKEHIRO_IEEE754_HACK
            ieee754_float32_t=float)
if(convert IN_LIST library_groups)
  # A program that is given this object links it in place of no_mp3_encoder.c. Players are not.
  get_source(libsndfile)
  add_library(mp3_encoder OBJECT EXCLUDE_FROM_ALL ${folder}/src/mpeg_l3_encode.c)
  target_include_directories(mp3_encoder PRIVATE ${folder}/src)
  target_compile_definitions(mp3_encoder PRIVATE $<TARGET_PROPERTY:port_libsndfile,COMPILE_DEFINITIONS>)
  target_link_libraries(mp3_encoder PUBLIC port_libsndfile port_lame)
  set_target_properties(mp3_encoder PROPERTIES C_EXTENSIONS ON)
endif()
set(freetype_parts
    base/ftbase base/ftsystem base/ftinit base/ftdebug base/ftbitmap base/ftbdf base/ftmm base/ftglyph
    autofit/autofit truetype/truetype type1/type1 cff/cff cid/type1cid pfr/pfr type42/type42
    winfonts/winfnt pcf/pcf bdf/bdf psaux/psaux psnames/psnames pshinter/pshinter sfnt/sfnt
    smooth/smooth raster/raster sdf/sdf svg/svg gzip/ftgzip lzw/ftlzw)
list(TRANSFORM freetype_parts REPLACE ".+" "src/\\0.c")
port(convert freetype NOTICE docs/FTL.TXT SOURCES ${freetype_parts} HEADERS include USES zlib
     DEFINE FT2_BUILD_LIBRARY FT_CONFIG_OPTION_SYSTEM_ZLIB)

# No frame waits for these, and every exported game carries them.
set_property(TARGET port_libsndfile port_libpng1.6 port_expat port_yajl port_libzstd
             APPEND PROPERTY COMPILE_OPTIONS -Os)

if(sdl IN_LIST library_groups)
  include(sdl.cmake)
endif()

# What else a whole program holds. The pause menu's fonts have the same sources as the game's.
keep_notice(program built-in fonts ${PROJECT_SOURCE_DIR}/carts/curious-fishing/fonts/licences.txt)
if(WIN32)
  keep_notice(program mingw-w64 runtime /usr/share/doc/mingw-w64-common/copyright)
  include(windows/resources.cmake)
endif()
