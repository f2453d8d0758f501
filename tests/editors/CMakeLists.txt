foreach(editor neovim neovim-clangd vscode)
    add_test(NAME ${editor}
             COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/run" ${editor} $<TARGET_FILE:xspaced> "${CMAKE_CURRENT_BINARY_DIR}/${editor}")
    set_tests_properties(${editor} PROPERTIES
        SKIP_RETURN_CODE 77 TIMEOUT 600 ENVIRONMENT "XDG_CACHE_HOME=${CMAKE_BINARY_DIR}/test-cache")
endforeach()

# Retakes docs/images/vscode.png.
add_custom_target(screenshot
    COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/run" screenshot $<TARGET_FILE:xspaced> "${CMAKE_CURRENT_BINARY_DIR}/screenshot"
    DEPENDS xspaced VERBATIM)
