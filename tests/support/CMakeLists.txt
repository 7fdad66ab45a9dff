add_library(aglens_test_support STATIC
  paths.cpp
  process.cpp
  scratch_folder.cpp)
target_include_directories(aglens_test_support PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_options(aglens_test_support PRIVATE ${AGLENS_WARNINGS} -O0)
target_link_libraries(aglens_test_support PUBLIC Qt6::Test)
