# CPack's settings. The packages hold the programs, and not the library.

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} aglens programs /)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
string(TOLOWER aglens-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}
  CPACK_PACKAGE_FILE_NAME)
set(CPACK_PACKAGE_VENDOR aglens)
set(CPACK_PACKAGE_CONTACT "aglens <aglens@aglens.invalid>")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "visual debugger for TensorFlow's AutoGraph")
set(CPACK_PACKAGE_DESCRIPTION "\
aglens shows how tf.function rewrites Python, one rule at a time: the source,
the annotated syntax tree and each stage's output stand side by side. It finds
where a conversion changes a program's meaning, exports the result, and
explains op wrappers. Converting needs neither Python nor TensorFlow.

This package has the window, aglens, and the command line, aglens-cli.")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# No linker sees that the window needs a font.
set(CPACK_DEBIAN_PACKAGE_DEPENDS fonts-dejavu-core)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-inter, fonts-jetbrains-mono, graphviz, python3")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS qt6-wayland)
set(CPACK_PRE_BUILD_SCRIPTS
  ${CMAKE_CURRENT_LIST_DIR}/DebianPolicy.cmake ${CMAKE_CURRENT_LIST_DIR}/Portable.cmake)

include(CPack)
