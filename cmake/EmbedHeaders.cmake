# Writes OUTPUT, a C file that holds every file in the subfolders of FOLDER. See analysis/compilers/headers/embedded.h.
file(GLOB_RECURSE names RELATIVE "${FOLDER}" "${FOLDER}/*")
list(FILTER names INCLUDE REGEX "/")
set(arrays "")
set(entries "")
set(index 0)
foreach(name ${names})
    file(READ "${FOLDER}/${name}" hex HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
    string(APPEND arrays "static const unsigned char text${index}[] = {${bytes}0};\n")
    string(APPEND entries "    {EMBEDDED_ROOT \"/${name}\", {(const char *)text${index}, sizeof text${index} - 1}},\n")
    math(EXPR index "${index} + 1")
endforeach()
file(WRITE "${OUTPUT}" "#include \"analysis/compilers/headers/embedded.h\"\n${arrays}"
     "const struct embedded_header embedded_headers[] = {\n${entries}};\n"
     "const size_t embedded_header_count = ${index};\n")
