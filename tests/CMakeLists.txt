# Builds NAME_test.c as a cmocka suite that links the given libraries. Exit status 77 means skipped.
function(xspaced_suite name)
    add_executable(${name}_test ${name}_test.c)
    target_link_libraries(${name}_test PRIVATE ${ARGN} PkgConfig::cmocka)
    add_test(NAME ${name} COMMAND ${name}_test)
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()

include_directories("${PROJECT_SOURCE_DIR}")

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite ${suites})
    get_filename_component(folder "${suite}" DIRECTORY)
    add_subdirectory("${folder}")
endforeach()
