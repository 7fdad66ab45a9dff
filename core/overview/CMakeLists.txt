aglens_add_library(overview
  SOURCES
    cell_layout.cpp
    cell_matching.cpp
    code_pieces.cpp
    column_plan.cpp
    column_text.cpp
    highlights.cpp
    sheet.cpp
    sheet_search.cpp
    stage_table.cpp
    tree_cells.cpp
  LINK aglens_trace)
