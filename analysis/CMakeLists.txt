# The wings. Each knows only what it links.
foreach(wing compilers report sources ir frontend semantics diagnostics ide driver)
    xspaced_library(${wing})
endforeach()
target_link_libraries(compilers PUBLIC support)
target_link_libraries(report PUBLIC compilers)
target_link_libraries(sources PUBLIC report)
target_link_libraries(ir PUBLIC support)
target_link_libraries(frontend PUBLIC sources ir PRIVATE LibClang::LibClang)
target_link_libraries(semantics PUBLIC sources ir)
target_link_libraries(diagnostics PUBLIC semantics)
target_link_libraries(ide PUBLIC diagnostics)
target_link_libraries(driver PUBLIC frontend ide)
add_library(analysis ALIAS driver)

target_link_libraries(compilers PRIVATE ${CMAKE_DL_LIBS})
target_compile_definitions(compilers PUBLIC XSPACED_MULTIARCH="${CMAKE_SYSTEM_PROCESSOR}-linux-gnu"
                                     PRIVATE XSPACED_RESOURCE_DIRECTORY="${LibClang_RESOURCE_DIR}")

file(GLOB_RECURSE headers CONFIGURE_DEPENDS compilers/headers/*)
add_custom_command(
    OUTPUT embedded_headers.c
    COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/compilers/headers" -DOUTPUT=embedded_headers.c
            -P "${PROJECT_SOURCE_DIR}/cmake/EmbedHeaders.cmake"
    DEPENDS ${headers} "${PROJECT_SOURCE_DIR}/cmake/EmbedHeaders.cmake"
    VERBATIM)
target_sources(compilers PRIVATE embedded_headers.c)

# Every source goes into the cache's fingerprint, so that no list of those that matter can fall out of date.
file(GLOB_RECURSE all_sources CONFIGURE_DEPENDS *.[ch] ../support/*.[ch])
add_custom_command(
    OUTPUT fingerprint.c
    COMMAND "${CMAKE_COMMAND}" "-DFILES=${all_sources}" -DOUTPUT=fingerprint.c
            -P "${PROJECT_SOURCE_DIR}/cmake/Fingerprint.cmake"
    DEPENDS ${all_sources}
    VERBATIM)
target_sources(ir PRIVATE fingerprint.c)
