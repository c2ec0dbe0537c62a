# Writes the C source that holds the files of builtin/, and names it in `builtin_source`.
file(GLOB builtin_files CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/builtin/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${builtin_files})
set(entries "")
foreach(path ${builtin_files})
  get_filename_component(name ${path} NAME)
  file(READ ${path} bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes ${bytes})
  string(APPEND entries "{\"${name}\", (const unsigned char[]){${bytes}0}},\n")
endforeach()
set(builtin_source ${PROJECT_BINARY_DIR}/builtin_files.c)
file(CONFIGURE OUTPUT ${builtin_source} CONTENT
     "#include \"text/builtin.h\"\nconst BuiltinFile BUILTIN_FILES[] = {\n${entries}{0}};\n")
