aglens_add_library(analysis
  SOURCES
    activity.cpp
    bit_set.cpp
    cycles.cpp
    flow_facts.cpp
    flow_graphs.cpp
    liveness.cpp
    point_scopes.cpp
    qualified_names.cpp
    reaching_definitions.cpp
    reaching_functions.cpp
    refusal.cpp
    unsupported_features.cpp
  LINK aglens_syntax)
