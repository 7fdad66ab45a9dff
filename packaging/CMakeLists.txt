# What `cmake --install` gives, in two components: library and programs.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(cmake_folder ${CMAKE_INSTALL_LIBDIR}/cmake/aglens)
install(TARGETS aglens_core EXPORT aglens
  ARCHIVE COMPONENT library
  FILE_SET HEADERS COMPONENT library)
install(EXPORT aglens NAMESPACE aglens:: FILE aglens-targets.cmake
  DESTINATION ${cmake_folder} COMPONENT library)
write_basic_package_version_file(aglens-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/aglens-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/aglens-config-version.cmake
  DESTINATION ${cmake_folder} COMPONENT library)

set(licenses ${CMAKE_INSTALL_DATADIR}/licenses/aglens)
foreach(component library programs)
  install(FILES licenses/copyright DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT ${component})
  install(FILES ../LICENSE RENAME Apache-2.0.txt DESTINATION ${licenses} COMPONENT ${component})
endforeach()

if(AGLENS_BUILD_PROGRAMS)
  install(TARGETS aglens-cli COMPONENT programs)
endif()
if(AGLENS_BUILD_PROGRAMS AND AGLENS_BUILD_WINDOW)
  install(TARGETS aglens COMPONENT programs)
  install(FILES licenses/GPL-3.0.txt DESTINATION ${licenses} COMPONENT programs)
  install(DIRECTORY ../docs/ DESTINATION ${CMAKE_INSTALL_DOCDIR}/docs COMPONENT programs)
  add_subdirectory(linux)
  if(PROJECT_IS_TOP_LEVEL)
    include(Packages)
  endif()
endif()
