aglens_add_library(run
  SOURCES
    blame.cpp
    block_recorder.cpp
    cell_notes.cpp
    child_process.cpp
    comparison.cpp
    differences.cpp
    driver.cpp
    graph_blame.cpp
    graph_causes.cpp
    harness.cpp
    interpreter.cpp
    notes.cpp
    pasted_traceback.cpp
    preparation.cpp
    project_traceback.cpp
    reached_functions.cpp
    recorder.cpp
    recorded_calls.cpp
    recording_file.cpp
    replies.cpp
    script.cpp
    staged_function.cpp
    suspects.cpp
    trial_findings.cpp
    trials.cpp
    wording.cpp
  LINK aglens_check aglens_explain aglens_recording)

# The harness travels as one text, in which a "#: NAME" line starts each module.
set(harness ${PROJECT_SOURCE_DIR}/resources/python/harness)
file(GLOB_RECURSE modules CONFIGURE_DEPENDS ${harness}/*.py)
list(APPEND modules ${PROJECT_SOURCE_DIR}/resources/python/runtime.py)
set(bundle ${CMAKE_CURRENT_BINARY_DIR}/harness.txt)
add_custom_command(OUTPUT ${bundle} DEPENDS ${modules} Bundle.cmake VERBATIM
  COMMAND ${CMAKE_COMMAND} "-DMODULES=${modules}" -DROOT=${harness} -DOUTPUT=${bundle}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/Bundle.cmake)
aglens_embed(aglens_run harnessModules ${bundle})
aglens_embed(aglens_run harnessBootstrap ${harness}/bootstrap.py)
