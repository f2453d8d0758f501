add_library(subject STATIC body_dump.c subject.c)
target_link_libraries(subject PUBLIC scratch)

foreach(name rule_examples inference findings broken_code hover outline fixes replay caching preamble sources
        codec library_code library_names summary arbiter shortcuts pointers advice exactness gaps body execution frameworks)
    xspaced_suite(${name} subject)
    set_property(TEST ${name} PROPERTY ENVIRONMENT "XDG_CACHE_HOME=${CMAKE_BINARY_DIR}/test-cache"
                 "XSPACED_PROGRAMS=${CMAKE_CURRENT_BINARY_DIR}/${name}.programs")
    set_tests_properties(${name} PROPERTIES FIXTURES_SETUP ${name}_programs)
endforeach()
target_link_libraries(replay_test PRIVATE server)

xspaced_suite(place_index scratch)
xspaced_suite(prelude subject LibClang::LibClang)

find_package(Python3 3.9 COMPONENTS Interpreter)
if(NOT Python3_FOUND)
    return()
endif()

function(compile_programs name programs)
    add_test(NAME ${name}_compile
             COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/compile_programs.py" "${programs}")
    set_tests_properties(${name}_compile PROPERTIES SKIP_RETURN_CODE 77 PROCESSORS 2 FIXTURES_REQUIRED ${name}_programs)
endfunction()

compile_programs(examples "${PROJECT_SOURCE_DIR}/examples/compile_commands.json")
compile_programs(rule_examples "${CMAKE_CURRENT_BINARY_DIR}/rule_examples.programs")
compile_programs(fixes "${CMAKE_CURRENT_BINARY_DIR}/fixes.programs")

add_test(NAME examples COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/examples_test.py"
                               $<TARGET_FILE:xspaced>)
set_tests_properties(examples PROPERTIES ENVIRONMENT "XDG_CACHE_HOME=${CMAKE_BINARY_DIR}/test-cache")
