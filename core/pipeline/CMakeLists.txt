aglens_add_library(pipeline
  SOURCES
    converter.cpp
    facts.cpp
    recording.cpp
    stages.cpp
  LINK aglens_passes)
