find_package(Qt6 REQUIRED COMPONENTS Test)

# aglens_add_test(NAME [SOURCES ...] [LINK ...]) builds NAME.cpp of the current folder as a Qt Test.
# Tests find the checkout in $AGLENS_SOURCE_DIR and the programs in $AGLENS_BIN_DIR, which keeps
# paths out of the objects, so that they can be cached.
function(aglens_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
  add_executable(${name} ${name}.cpp ${arg_SOURCES})
  set_target_properties(${name} PROPERTIES
    AUTOMOC ON UNITY_BUILD OFF RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  target_compile_options(${name} PRIVATE ${AGLENS_WARNINGS} -O0)
  target_link_libraries(${name} PRIVATE aglens_test_support ${arg_LINK})
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600 ENVIRONMENT
    "QT_QPA_PLATFORM=offscreen;AGLENS_SOURCE_DIR=${PROJECT_SOURCE_DIR};AGLENS_BIN_DIR=${PROJECT_BINARY_DIR}/bin")
endfunction()

add_subdirectory(support)

add_subdirectory(core)
add_subdirectory(views)
add_subdirectory(app/cli)
add_subdirectory(app/window)
add_subdirectory(packaging)
add_subdirectory(python)
add_subdirectory(released)
