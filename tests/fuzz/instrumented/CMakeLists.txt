# The parsers that we wrote, with libFuzzer and the sanitizers, and without libclang. See ../run.
cmake_minimum_required(VERSION 3.20)
project(xspaced_fuzz C)

set(root "${PROJECT_SOURCE_DIR}/../../..")
find_package(PkgConfig REQUIRED)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(libyaml REQUIRED IMPORTED_TARGET yaml-0.1)

file(GLOB sources CONFIGURE_DEPENDS ../*.c "${root}/support/*.c" "${root}/protocol/*.c"
     "${root}/analysis/compilers/toolchain/*.c" "${root}/analysis/sources/includes/*scan*.c" "${root}/server/project/*.c"
     "${root}/server/project/stated/*.c" "${root}/analysis/compilers/libraries/*.c")
list(FILTER sources EXCLUDE REGEX "/project/sharing\\.c$")
file(GLOB_RECURSE interpreters CONFIGURE_DEPENDS "${root}/server/project/scripts/*.c")
add_executable(fuzz ${sources} ${interpreters}
               "${root}/analysis/sources/includes/respell.c" "${root}/analysis/sources/includes/directives.c"
               "${root}/analysis/sources/includes/include_graph.c" "${root}/analysis/sources/includes/header_index.c"
               "${root}/analysis/sources/ownership.c" "${root}/analysis/report/report.c"
               "${root}/analysis/report/finding_codec.c" "${root}/analysis/report/porting.c"
               "${root}/analysis/report/call_graph.c"
               "${root}/server/workers/wire.c")
target_include_directories(fuzz PRIVATE "${root}")
target_compile_definitions(fuzz PRIVATE _GNU_SOURCE XSPACED_RESOURCE_DIRECTORY="/resources" XSPACED_MULTIARCH="any")
target_compile_options(fuzz PRIVATE -O1 -gline-tables-only -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
target_link_options(fuzz PRIVATE -fsanitize=fuzzer,address,undefined
                    -Wl,--wrap=file_read,--wrap=disk_read_start,--wrap=disk_list,--wrap=stamp_take,--wrap=opendir)
target_link_libraries(fuzz PRIVATE PkgConfig::jansson PkgConfig::libyaml ${CMAKE_DL_LIBS})
