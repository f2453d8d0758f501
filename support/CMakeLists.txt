find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

xspaced_library(.)
target_include_directories(support SYSTEM PRIVATE "${XXHASH_INCLUDE_DIR}")
target_link_libraries(support PUBLIC Threads::Threads)
