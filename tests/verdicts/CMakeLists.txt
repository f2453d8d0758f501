find_package(Python3 3.9 COMPONENTS Interpreter)
if(NOT Python3_FOUND OR NOT TARGET xspaced)
    return()
endif()

function(verdict_test name script)
    add_test(NAME ${name} COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/${script}" ${ARGN})
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 PROCESSORS 2)
endfunction()

verdict_test(cases check_cases.py $<TARGET_FILE:xspaced>)
verdict_test(cases-without-toolkit check_cases.py $<TARGET_FILE:xspaced> --no-toolkit)
verdict_test(cases-under-c++20 check_standard.py $<TARGET_FILE:xspaced> --every 5)
verdict_test(generated-programs check_generated.py $<TARGET_FILE:xspaced>)
verdict_test(fixed-programs check_fixes.py $<TARGET_FILE:xspaced>)
verdict_test(whole-builds check_builds.py $<TARGET_FILE:xspaced>)
set_tests_properties(cases cases-without-toolkit cases-under-c++20 generated-programs fixed-programs whole-builds
                     PROPERTIES ENVIRONMENT "XDG_CACHE_HOME=${CMAKE_BINARY_DIR}/test-cache")

# The compilers' answers do not depend on the build, so they stay in the user's cache folder.
verdict_test(case-markers check_markers.py)
verdict_test(restrictions check_restrictions.py)
verdict_test(verdict-judging test_judging.py)
