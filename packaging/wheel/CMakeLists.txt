# What scikit-build-core puts into the wheel beside the Python package. See pyproject.toml.

install(TARGETS aglens-cli DESTINATION aglens/bin COMPONENT wheel)

# The rest is for wheel.sh, which sets AGLENS_WHEEL_PORTABLE and AGLENS_WHEEL_LICENSES.
# A plain `pip install` links the system's libraries.
if(NOT AGLENS_WHEEL_PORTABLE)
  return()
endif()

install(DIRECTORY ${AGLENS_WHEEL_LICENSES}/
  DESTINATION ${SKBUILD_METADATA_DIR}/licenses COMPONENT wheel)

add_library(aglens_wheel_support OBJECT support.cpp)
target_link_libraries(aglens-cli PRIVATE aglens_wheel_support pthread dl)
target_link_options(aglens-cli PRIVATE -static-libstdc++ -static-libgcc)

# support.cpp holds these two, so an empty archive takes the place of their shared libraries.
set(empty ${CMAKE_CURRENT_BINARY_DIR}/libempty.a)
file(WRITE ${empty} "!<arch>\n")
set_target_properties(fmt::fmt tomlplusplus::tomlplusplus PROPERTIES
  IMPORTED_CONFIGURATIONS RELEASE IMPORTED_LOCATION_RELEASE ${empty})
