aglens_add_library(graph
  SOURCES
    boxes.cpp
    code_outline.cpp
    difference.cpp
    dot_format.cpp
    folding.cpp
    grouping.cpp
    json_format.cpp
    labels.cpp
    op_details.cpp
    opening.cpp
    rows.cpp
    search.cpp
    tidying.cpp
    traces.cpp
  LINK aglens_recording)
