xspaced_library(.)
target_link_libraries(server PUBLIC analysis protocol support PkgConfig::jansson PkgConfig::libuv
                      PRIVATE PkgConfig::libyaml)

add_executable(xspaced main.c)
target_link_libraries(xspaced PRIVATE server)
set_target_properties(xspaced PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
