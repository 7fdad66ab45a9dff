aglens_add_library(replay
  SOURCES
    eager_match.cpp
    labels.cpp
    listing.cpp
    narration.cpp
    replay.cpp
    step_index.cpp
    value_text.cpp
    variable_table.cpp
  LINK aglens_recording)
