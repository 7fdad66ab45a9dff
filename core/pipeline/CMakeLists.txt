aglens_add_library(pipeline
  SOURCES
    converter.cpp
    decorator_options.cpp
    facts.cpp
    recording.cpp
    source_links.cpp
    stages.cpp
  LINK aglens_passes)
