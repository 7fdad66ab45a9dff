aglens_add_library(recording
  SOURCES
    comparison.cpp
    fields.cpp
    generated_code.cpp
    op_graph.cpp
    reader.cpp
    retraces.cpp
    totals.cpp
    value.cpp
    wording.cpp
  LINK aglens_pipeline aglens_semantic)
