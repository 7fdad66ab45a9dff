aglens_add_library(pipeline
  SOURCES
    converter.cpp
    decorator_options.cpp
    facts.cpp
    recording.cpp
    stages.cpp
    written_values.cpp
  LINK aglens_passes)
