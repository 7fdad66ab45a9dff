aglens_add_library(rewrite
  SOURCES
    code_template.cpp
    expansion.cpp
    journal.cpp
    namer.cpp
    rewriter.cpp
    transformer.cpp
  LINK aglens_analysis)
