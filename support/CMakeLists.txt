find_path(UTHASH_INCLUDE_DIR uthash.h REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

xspaced_library(.)
target_include_directories(support SYSTEM PRIVATE "${UTHASH_INCLUDE_DIR}" "${XXHASH_INCLUDE_DIR}")
