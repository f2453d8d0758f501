find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

xspaced_library(.)
target_include_directories(support SYSTEM PRIVATE "${XXHASH_INCLUDE_DIR}")
