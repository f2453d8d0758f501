xspaced_library(protocol)
target_link_libraries(protocol PUBLIC support PkgConfig::jansson)
