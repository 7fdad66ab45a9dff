# A rule is one file: see rule.h.
file(GLOB rule_files CONFIGURE_DEPENDS rules/*.cpp)
set(rule_names "")
set(rule_codes "")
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
  string(REPLACE "_" "-" code ${stem})
  list(APPEND rule_codes ${code})
endforeach()
list(JOIN rule_names ", " rule_names)
configure_file(rule_table.cpp.in rule_table.cpp @ONLY)

aglens_add_library(check
  SOURCES
    checker.cpp
    demand.cpp
    inspection.cpp
    merging.cpp
    phrases.cpp
    facts/certainty.cpp
    facts/closure_escape.cpp
    facts/closures.cpp
    facts/flow.cpp
    facts/frames.cpp
    facts/output_facts.cpp
    facts/patterns.cpp
    facts/precise_liveness.cpp
    facts/source_facts.cpp
    facts/suppression.cpp
    facts/tensors.cpp
    fix/edit_set.cpp
    fix/engine.cpp
    fix/fix_summary.cpp
    fix/fix_writer.cpp
    fix/fixing.cpp
    fix/hoisting.cpp
    fix/kept_variable.cpp
    fix/saving.cpp
    fix/tensorflow_name.cpp
    inferred/evidence.cpp
    inferred/mismatches.cpp
    inferred/phases.cpp
    inferred/program_inspection.cpp
    inferred/unconverted.cpp
    project/callee_search.cpp
    project/folder_stamps.cpp
    project/folder_walk.cpp
    project/function_search.cpp
    project/module_cache.cpp
    project/neighbours.cpp
    project/programs.cpp
    project/project.cpp
    project/python_files.cpp
    project/requirements.cpp
    recorded/failure.cpp
    recorded/known_errors.cpp
    recorded/library_calls.cpp
    recorded/recorded_code.cpp
    recorded/recording_checker.cpp
    recorded/run_inspection.cpp
    recorded/unconverted_code.cpp
    report/finding_formats.cpp
    report/recording_report.cpp
    report/rule_help.cpp
    report/sarif.cpp
    report/silencing.cpp
    settings/project_settings.cpp
    settings/pyproject.cpp
    settings/settings_search.cpp
    ${rule_files}
    ${CMAKE_CURRENT_BINARY_DIR}/rule_table.cpp
  LINK aglens_inference aglens_pipeline aglens_recording aglens_replay aglens_semantic)
target_link_libraries(aglens_check PRIVATE tomlplusplus::tomlplusplus)
set_source_files_properties(settings/pyproject.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# SARIF carries each rule's section of the manual.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md)
set(rule_help ${CMAKE_CURRENT_BINARY_DIR}/rule_help.md)
add_custom_command(OUTPUT ${rule_help} DEPENDS ${pages} report/RuleHelp.cmake VERBATIM
  COMMAND ${CMAKE_COMMAND} "-DPAGES=${pages}" "-DCODES=${rule_codes}" -DOUTPUT=${rule_help}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/report/RuleHelp.cmake)
aglens_embed(aglens_check manualOfRules ${rule_help})
