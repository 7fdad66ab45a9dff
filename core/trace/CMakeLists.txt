aglens_add_library(trace
  SOURCES
    rich_text.cpp
  LINK aglens_text)
