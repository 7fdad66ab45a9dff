# A rule is one file: see rule.h.
file(GLOB rule_files CONFIGURE_DEPENDS rules/*.cpp)
set(rule_names "")
foreach(file IN LISTS rule_files)
  cmake_path(GET file STEM stem)
  string(REPLACE "_" ";" words ${stem})
  set(name k)
  foreach(word IN LISTS words)
    string(SUBSTRING ${word} 0 1 initial)
    string(SUBSTRING ${word} 1 -1 rest)
    string(TOUPPER ${initial} initial)
    string(APPEND name ${initial}${rest})
  endforeach()
  list(APPEND rule_names ${name})
endforeach()
list(JOIN rule_names ", " rule_names)
configure_file(rule_table.cpp.in rule_table.cpp @ONLY)

aglens_add_library(check
  SOURCES
    call_graph.cpp
    callee_search.cpp
    checker.cpp
    closure_escape.cpp
    closures.cpp
    entry_points.cpp
    finding_formats.cpp
    flow.cpp
    frames.cpp
    function_search.cpp
    output_facts.cpp
    patterns.cpp
    phrases.cpp
    precise_liveness.cpp
    project.cpp
    python_files.cpp
    silencing.cpp
    source_facts.cpp
    suppression.cpp
    tensors.cpp
    ${rule_files}
    ${CMAKE_CURRENT_BINARY_DIR}/rule_table.cpp
  LINK aglens_pipeline aglens_semantic)
# The rules are small and share their headers, so they compile several times faster together.
set_target_properties(aglens_check PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 12)
