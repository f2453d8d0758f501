# Writes OUTPUT, a C file with a hash of FILES, so that a cache written by other sources is never read.
set(hashes "")
foreach(file ${FILES})
    file(SHA1 "${file}" hash)
    string(APPEND hashes "${hash}")
endforeach()
string(SHA1 fingerprint "${hashes}")
file(WRITE "${OUTPUT}" "const char facts_fingerprint[] = \"${fingerprint}\";\n")
