aglens_add_library(syntax
  SOURCES
    ast.cpp
  LINK aglens_text
  PRIVATE_LINK aglens_tree_sitter ICU::uc)
