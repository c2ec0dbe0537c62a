# Writes full.txt and small.txt: the notices of all that each player holds.

keep_notice(web emscripten ${EMSCRIPTEN_VERSION} ${CMAKE_CURRENT_LIST_DIR}/emscripten.txt
            ${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT)
write_notices(${CMAKE_CURRENT_BINARY_DIR}/full.txt core program web)

file(READ ${CMAKE_CURRENT_BINARY_DIR}/full.txt notices)
string(ASCII 1 mark)
string(REGEX REPLACE "==== ([^ \n]+ [^ \n]+) ====" "${mark}==== \\1 ====" notices "${notices}")
set(decoder_packages "expat|yajl|libzstd|zlib|libpng1.6|libogg|libvorbis|flac|opus|mpg123|libsndfile")
string(REGEX REPLACE "${mark}==== (${decoder_packages}) [^${mark}]*" "" notices "${notices}")
string(REPLACE ${mark} "" notices "${notices}")
write_if_changed(${CMAKE_CURRENT_BINARY_DIR}/small.txt "${notices}")
