aglens_add_library(text
  SOURCES
    deep_stack.cpp
    diagnostic.cpp
    files.cpp
    in_order.cpp
    json_line.cpp
    line_table.cpp
    near_names.cpp
    source_file.cpp
    unicode.cpp
  LINK fmt::fmt nlohmann_json::nlohmann_json Threads::Threads
  PRIVATE_LINK ICU::uc)
