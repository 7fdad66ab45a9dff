aglens_add_library(export
  SOURCES
    portable_strings.cpp
    runnable_code.cpp
  LINK aglens_pipeline)

aglens_embed(aglens_export pythonRuntime ${PROJECT_SOURCE_DIR}/resources/python/runtime.py)
