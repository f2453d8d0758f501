xspaced_suite(policy analysis)

# The system's first, which is the one that has the distribution's jsonschema.
find_program(SYSTEM_PYTHON python3 HINTS /usr/bin)
if(NOT SYSTEM_PYTHON)
    return()
endif()

set(environment
    "XSPACED=$<TARGET_FILE:xspaced>" "XSPACED_BUILD=${PROJECT_BINARY_DIR}" "CMAKE=${CMAKE_COMMAND}"
    "CPACK=${CMAKE_CPACK_COMMAND}" "XDG_CACHE_HOME=${CMAKE_BINARY_DIR}/test-cache" PYTHONDONTWRITEBYTECODE=1)
foreach(name cmake make whole_build shards gathering headers unchecked usage check baseline fix action output sarif tools install preprocessor libraries guessing scripts
        listing causes port stored_reports totals bare_machine archive)
    add_test(NAME cli_${name} COMMAND "${SYSTEM_PYTHON}" "${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py")
    set_tests_properties(cli_${name} PROPERTIES ENVIRONMENT "${environment}" SKIP_RETURN_CODE 77)
endforeach()
