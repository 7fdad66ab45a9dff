aglens_add_library(explain
  SOURCES
    abridgements.cpp
    annotations.cpp
    conversion_trace.cpp
    flow_picture.cpp
    frames.cpp
    glossary.cpp
    history.cpp
    outline.cpp
    patches.cpp
    read_search.cpp
    stage_facts.cpp
    variable_table.cpp
    why_not.cpp
    wording.cpp
  LINK aglens_pipeline)
