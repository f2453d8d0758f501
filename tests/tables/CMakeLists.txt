find_package(Python3 3.9 COMPONENTS Interpreter)
if(NOT Python3_FOUND)
    return()
endif()

add_executable(tables_probe probe.c)
target_link_libraries(tables_probe PRIVATE compilers)
add_executable(tables_memory_probe memory_probe.c)
target_link_libraries(tables_memory_probe PRIVATE compilers)

foreach(suite ptx amd limits memory)
    add_test(NAME tables-${suite} COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/${suite}_test.py")
    set_tests_properties(tables-${suite} PROPERTIES SKIP_RETURN_CODE 77
        ENVIRONMENT "PROBE=$<TARGET_FILE:tables_probe>;MEMORY_PROBE=$<TARGET_FILE:tables_memory_probe>")
endforeach()
