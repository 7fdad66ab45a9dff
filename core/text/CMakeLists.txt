aglens_add_library(text
  SOURCES
    cell_headings.cpp
    cell_matching.cpp
    character_names.cpp
    deep_stack.cpp
    diagnostic.cpp
    encoding.cpp
    escaping.cpp
    failure.cpp
    file_attributes.cpp
    files.cpp
    in_order.cpp
    json_line.cpp
    line_table.cpp
    near_names.cpp
    notebook.cpp
    notebook_json.cpp
    pasted_code.cpp
    source_file.cpp
    unicode.cpp
    words.cpp
  LINK fmt::fmt nlohmann_json::nlohmann_json Threads::Threads
  PRIVATE_LINK ICU::uc)
