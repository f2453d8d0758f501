set(CMAKE_INCLUDE_CURRENT_DIR ON)
add_executable(app)
target_sources(app PRIVATE main.cu $<$<CONFIG:Release>:fast.cu>)
target_link_libraries(app targets::core)
target_compile_definitions(app PRIVATE
    $<IF:$<CONFIG:Debug>,OWN_SLOW,OWN_FAST>
    $<$<AND:$<PLATFORM_ID:Linux>,$<NOT:$<BOOL:${unset}>>>:OWN_LINUX>
    $<$<VERSION_GREATER:$<CUDA_COMPILER_VERSION>,9>:OWN_RECENT>
    $<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:OWN_PROGRAM>
    $<$<TARGET_EXISTS:absent>:OWN_ABSENT>
    OWN_JOINED=$<JOIN:1$<SEMICOLON>2,+>
    $<TARGET_PROPERTY:hidden,INTERFACE_COMPILE_DEFINITIONS>)
set_property(TARGET app PROPERTY CUDA_STANDARD 11)
target_compile_features(app PRIVATE cuda_std_14)
