aglens_add_library(support
  SOURCES
    deep_stack.cpp
    disk_state.cpp
    failure.cpp
    file_attributes.cpp
    file_stamp.cpp
    files.cpp
    in_order.cpp
    path_tails.cpp
    temporary_file.cpp
    temporary_folder.cpp
  LINK aglens_text Threads::Threads)
