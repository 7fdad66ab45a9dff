aglens_add_library(text
  SOURCES
    deep_stack.cpp
    diagnostic.cpp
    files.cpp
    line_table.cpp
    near_names.cpp
    source_file.cpp
    unicode.cpp
  LINK fmt::fmt Threads::Threads
  PRIVATE_LINK ICU::uc)
