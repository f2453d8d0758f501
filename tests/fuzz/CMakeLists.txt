# libFuzzer needs clang, so `run` builds the real targets apart, from instrumented/. Compiling them here as well keeps
# them under the project's warnings and linters.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(fuzz_targets OBJECT ${sources})
target_link_libraries(fuzz_targets PRIVATE protocol)

add_test(NAME fuzz COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/run" --build "${CMAKE_CURRENT_BINARY_DIR}/build" --runs 5000)
set_tests_properties(fuzz PROPERTIES SKIP_RETURN_CODE 77)
