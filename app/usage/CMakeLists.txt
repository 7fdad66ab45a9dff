aglens_add_library(usage
  SOURCES cli_usage.cpp usage.cpp window_usage.cpp
  LINK aglens_export
  PRIVATE_LINK aglens_check aglens_opgen aglens_pipeline)
target_include_directories(aglens_usage PUBLIC ${PROJECT_SOURCE_DIR})
aglens_optimize_lightly(aglens_usage)
