xspaced_library(analysis)
target_link_libraries(analysis PUBLIC support PRIVATE LibClang::LibClang Threads::Threads ${CMAKE_DL_LIBS})
target_compile_definitions(analysis PRIVATE XSPACED_RESOURCE_DIRECTORY="${LibClang_RESOURCE_DIR}")

file(GLOB_RECURSE headers CONFIGURE_DEPENDS headers/*)
add_custom_command(
    OUTPUT embedded_headers.c
    COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/headers" -DOUTPUT=embedded_headers.c
            -P "${PROJECT_SOURCE_DIR}/cmake/EmbedHeaders.cmake"
    DEPENDS ${headers} "${PROJECT_SOURCE_DIR}/cmake/EmbedHeaders.cmake"
    VERBATIM)
target_sources(analysis PRIVATE embedded_headers.c)

file(GLOB_RECURSE fact_sources CONFIGURE_DEPENDS facts/* extract/* parse/* headers/* libraries/* dialects/* input/sources.c
     includes/respell.c includes/shadowing.c ../support/lexer.c ../support/codec.c)
add_custom_command(
    OUTPUT fingerprint.c
    COMMAND "${CMAKE_COMMAND}" "-DFILES=${fact_sources}" -DOUTPUT=fingerprint.c
            -P "${PROJECT_SOURCE_DIR}/cmake/Fingerprint.cmake"
    DEPENDS ${fact_sources}
    VERBATIM)
target_sources(analysis PRIVATE fingerprint.c)
target_compile_definitions(analysis PRIVATE XSPACED_HOST_TRIPLE="${CMAKE_SYSTEM_PROCESSOR}-unknown-linux-gnu"
                                            XSPACED_MULTIARCH="${CMAKE_SYSTEM_PROCESSOR}-linux-gnu")
