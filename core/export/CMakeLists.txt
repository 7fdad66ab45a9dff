aglens_add_library(export
  SOURCES
    checksum.cpp
    destination.cpp
    frame_origins.cpp
    eager_body.cpp
    function_body.cpp
    handed_on.cpp
    instance_marks.cpp
    mapped_text.cpp
    module_export.cpp
    module_plan.cpp
    module_preamble.cpp
    package_export.cpp
    package_folder.cpp
    plain_calls.cpp
    readable/block_names.cpp
    readable/line_wrapper.cpp
    readable/markers.cpp
    readable/readable_code.cpp
    source_layout.cpp
    source_map.cpp
    stage_files.cpp
    stage_folder.cpp
    trace_file.cpp
    tree_picture.cpp
    unconverted_code.cpp
  LINK aglens_pipeline
  PRIVATE_LINK aglens_check nlohmann_json::nlohmann_json)

set(resources ${PROJECT_SOURCE_DIR}/resources)
aglens_embed(aglens_export pythonRuntime ${resources}/python/runtime.py)
