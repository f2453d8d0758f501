xspaced_library(.)
target_link_libraries(harness PUBLIC protocol PkgConfig::cmocka)
target_compile_definitions(harness PRIVATE
    XSPACED_PROGRAM="${PROJECT_BINARY_DIR}/xspaced" XSPACED_TEST_CACHE="${PROJECT_BINARY_DIR}/test-cache")
add_dependencies(harness xspaced)
