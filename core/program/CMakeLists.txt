aglens_add_library(program
  SOURCES
    checked_text.cpp
    file_location.cpp
    following.cpp
    op_program.cpp
    python_program.cpp
    recorded/converted_line.cpp
    recorded/line_map.cpp
    recorded/output_log.cpp
    recorded/recorded_run.cpp
    recorded/replacing.cpp
    recorded/row_details.cpp
    recorded/run_outline.cpp
    recorded/shell_words.cpp
    recorded/source_labels.cpp
    target.cpp
  LINK aglens_check aglens_opgen aglens_replay aglens_trace
  PRIVATE_LINK aglens_explain)
