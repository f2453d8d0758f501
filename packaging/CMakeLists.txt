include(GNUInstallDirs)

# A libclang from conda-forge is not on the loader's path.
set_target_properties(xspaced PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS xspaced)

configure_file(xspaced.1.in xspaced.1 @ONLY)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/xspaced.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES completions/xspaced.bash DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions" RENAME xspaced)
install(FILES completions/xspaced.zsh DESTINATION "${CMAKE_INSTALL_DATADIR}/zsh/site-functions" RENAME _xspaced)
install(FILES completions/xspaced.fish DESTINATION "${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d")
install(FILES "${PROJECT_SOURCE_DIR}/schema/xspaced.schema.json" DESTINATION "${CMAKE_INSTALL_DATADIR}/xspaced")
install(DIRECTORY "${PROJECT_SOURCE_DIR}/docs/" TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The xspaced project" CACHE STRING "The package's Maintainer field")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "${PROJECT_DESCRIPTION}")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "xspaced shows the execution space of each function and lambda, reports what
nvcc, clang or hipcc would reject, and warns of what compiles silently and goes
wrong on the GPU. It runs in an editor beside clangd, or as 'xspaced check'.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Every parse reads libclang's own headers and a C++ library's. A toolkit is optional.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libclang-common-${LibClang_VERSION}-dev, g++ | libstdc++-dev")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "nvidia-cuda-dev, libamdhip64-dev")
set(CPACK_PRE_BUILD_SCRIPTS "${CMAKE_CURRENT_SOURCE_DIR}/DebianLayout.cmake")
include(CPack)
