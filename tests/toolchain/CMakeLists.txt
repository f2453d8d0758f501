add_library(scratch STATIC scratch.c)
target_link_libraries(scratch PUBLIC analysis PkgConfig::cmocka)

xspaced_suite(build_command scratch)
xspaced_suite(discovery scratch)
xspaced_suite(allow_list scratch LibClang::LibClang)

xspaced_suite(nvcc_macros scratch)
add_test(NAME nvcc_macros_cuda12 COMMAND nvcc_macros_test XSPACED_TEST_CUDA12)
set_tests_properties(nvcc_macros_cuda12 PROPERTIES SKIP_RETURN_CODE 77)
