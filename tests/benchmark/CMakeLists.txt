add_executable(linking linking.c)
target_link_libraries(linking PRIVATE analysis)
