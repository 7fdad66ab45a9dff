aglens_add_library(recording
  SOURCES
    comparison.cpp
    eager_steps.cpp
    fields.cpp
    generated_code.cpp
    locations.cpp
    op_graph.cpp
    reader.cpp
    retraces.cpp
    steps.cpp
    totals.cpp
    trace_search.cpp
    value.cpp
    wording.cpp
  LINK aglens_pipeline aglens_semantic)
