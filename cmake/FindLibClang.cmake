# Finds libclang's C API, the system's or conda-forge's, and defines LibClang::LibClang.
# -DLibClang_ROOT=PREFIX chooses one.
file(GLOB versioned_prefixes /usr/lib/llvm-* /usr/lib/llvm/* /usr/lib64/llvm*)
list(SORT versioned_prefixes COMPARE NATURAL ORDER DESCENDING)

foreach(prefix ${LibClang_ROOT} $ENV{CONDA_PREFIX} ${CMAKE_PREFIX_PATH} ${versioned_prefixes} /usr/local /usr)
    # The folder of clang's own headers, which every parse needs, is named after the major version.
    file(GLOB builtin_headers "${prefix}/lib*/clang/*/include/stddef.h")
    file(GLOB libraries "${prefix}/lib/libclang.so" "${prefix}/lib64/libclang.so")
    foreach(header ${builtin_headers})
        string(REGEX MATCH "^(.*/clang/([0-9]+)[^/]*)/include" match "${header}")
        if(libraries AND EXISTS "${prefix}/include/clang-c/Index.h" AND CMAKE_MATCH_2 GREATER_EQUAL LibClang_FIND_VERSION)
            set(LibClang_RESOURCE_DIR "${CMAKE_MATCH_1}")
            set(LibClang_VERSION "${CMAKE_MATCH_2}")
            set(LibClang_INCLUDE_DIR "${prefix}/include")
            list(GET libraries 0 LibClang_LIBRARY)
        endif()
    endforeach()
    if(LibClang_LIBRARY)
        break()
    endif()
endforeach()

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(LibClang
    REQUIRED_VARS LibClang_LIBRARY LibClang_INCLUDE_DIR
    VERSION_VAR LibClang_VERSION
    REASON_FAILURE_MESSAGE "install libclang-22-dev, or conda-forge's clangdev, or pass -DLibClang_ROOT=PREFIX")

if(LibClang_FOUND AND NOT TARGET LibClang::LibClang)
    add_library(LibClang::LibClang UNKNOWN IMPORTED)
    set_target_properties(LibClang::LibClang PROPERTIES
        IMPORTED_LOCATION "${LibClang_LIBRARY}"
        INTERFACE_INCLUDE_DIRECTORIES "${LibClang_INCLUDE_DIR}")
endif()
