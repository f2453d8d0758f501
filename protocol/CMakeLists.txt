xspaced_library(.)
target_link_libraries(protocol PUBLIC support PkgConfig::jansson)
