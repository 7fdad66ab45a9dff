find_package(Qt6 REQUIRED COMPONENTS Widgets GLOBAL)
find_path(AGLENS_QSCINTILLA_INCLUDE Qsci/qsciscintilla.h PATH_SUFFIXES qt6 REQUIRED)
find_library(AGLENS_QSCINTILLA NAMES qscintilla2_qt6 REQUIRED)

function(aglens_use_qt target)
  set_target_properties(${target} PROPERTIES AUTOMOC ON)
  aglens_optimize_lightly(${target})
endfunction()

aglens_add_library(views
  SOURCES
    all_stages/all_stages_input.cpp
    all_stages/all_stages_view.cpp
    all_stages/cell_painter.cpp
    all_stages/column_header.cpp
    all_stages/sheet_model.cpp
    code/code_view.cpp
    code/find_bar.cpp
    code/frame_view.cpp
    code/line_notes.cpp
    code/source_editor.cpp
    code/source_editor_buffers.cpp
    document/document.cpp
    document/document_refresh.cpp
    document/entry_list.cpp
    document/observer.cpp
    document/worker.cpp
    graph/canvas_accessibility.cpp
    graph/dot.cpp
    graph/flow_canvas.cpp
    graph/flow_drawing.cpp
    graph/flow_graph_view.cpp
    graph/graph_canvas.cpp
    graph/graph_layout.cpp
    graph/op_canvas.cpp
    graph/op_drawing.cpp
    graph/op_emphasis.cpp
    graph/op_graph_view.cpp
    graph/op_layout.cpp
    graph/op_tree.cpp
    stages/compared_frames.cpp
    stages/outline_model.cpp
    stages/outline_view.cpp
    stages/outputs_view.cpp
    stages/reason_views.cpp
    stages/stage_button.cpp
    stages/stage_strip.cpp
    stages/stop_prose.cpp
    stages/timeline.cpp
    theme/plain_font.cpp
    theme/theme.cpp
    theme/window_style.cpp
    widgets/pane.cpp
    widgets/picker.cpp
    widgets/prose_label.cpp
    widgets/prose_view.cpp
    widgets/row_pictures.cpp
    widgets/rich_table.cpp
    widgets/text_fitting.cpp
  LINK aglens_graph aglens_overview aglens_program Qt6::Widgets ${AGLENS_QSCINTILLA})
target_include_directories(aglens_views SYSTEM PUBLIC ${AGLENS_QSCINTILLA_INCLUDE})
aglens_use_qt(aglens_views)

file(GLOB themes CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/themes/*)
qt_add_resources(aglens_views themes BASE ${PROJECT_SOURCE_DIR}/resources PREFIX / FILES ${themes})
