xspaced_suite(settings server scratch)
xspaced_suite(settings_edit server)
xspaced_suite(database server scratch)
xspaced_suite(resolution server scratch)
xspaced_suite(sharing server scratch)

foreach(case CMakeMakefiles CMakeNinja Meson Bear WrittenOut Headers Guards SavedFiles Cuda12 Schema)
    add_test(NAME project-${case}
             COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/projects_test.py" $<TARGET_FILE:xspaced> ${case})
    set_tests_properties(project-${case} PROPERTIES
        SKIP_RETURN_CODE 77 TIMEOUT 300 ENVIRONMENT "XDG_CACHE_HOME=${CMAKE_BINARY_DIR}/test-cache")
endforeach()
