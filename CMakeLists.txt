cmake_minimum_required(VERSION 3.20)
project(xspaced VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Language server that shows where CUDA and HIP code runs")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

option(XSPACED_WERROR "Treat compiler warnings as errors" OFF)
option(XSPACED_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(XSPACED_PORTABLE "Take clang's headers only from beside libclang, where scripts/package bundles them" OFF)

set(CMAKE_C_STANDARD 11)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")

add_compile_definitions(_GNU_SOURCE XSPACED_VERSION="${PROJECT_VERSION}")
add_compile_options(-Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wvla)
if(XSPACED_WERROR)
    add_compile_options(-Werror)
endif()
if(XSPACED_SANITIZE)
    add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer -g)
    add_link_options(-fsanitize=address,undefined)
endif()

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(LibClang 22 REQUIRED)
if(XSPACED_PORTABLE)
    # A relative folder is looked for beside the loaded libclang, and never where the program was built.
    set(LibClang_RESOURCE_DIR "clang/${LibClang_VERSION}")
endif()
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(libuv REQUIRED IMPORTED_TARGET libuv)
pkg_check_modules(libyaml REQUIRED IMPORTED_TARGET yaml-0.1)

# Makes a library of the folder, and names it after that. Its include path leads to that folder alone, so it can include
# only its own headers and those of the libraries that it links.
function(xspaced_library folder)
    get_filename_component(folder "${folder}" ABSOLUTE)
    get_filename_component(name "${folder}" NAME)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${folder}/*.c")
    list(FILTER sources EXCLUDE REGEX "/main\\.c$")
    add_library(${name} STATIC ${sources})

    set(include_root "${PROJECT_BINARY_DIR}/include/${name}")
    file(RELATIVE_PATH spelling "${PROJECT_SOURCE_DIR}" "${folder}")
    get_filename_component(parent "${include_root}/${spelling}" DIRECTORY)
    file(MAKE_DIRECTORY "${parent}")
    file(CREATE_LINK "${folder}" "${include_root}/${spelling}" SYMBOLIC)
    target_include_directories(${name} PUBLIC "${include_root}")
endfunction()

foreach(folder support analysis protocol server editors packaging)
    add_subdirectory(${folder})
endforeach()

pkg_check_modules(cmocka IMPORTED_TARGET cmocka)
if(cmocka_FOUND)
    enable_testing()
    add_subdirectory(tests)
endif()
