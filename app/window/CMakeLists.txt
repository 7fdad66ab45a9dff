find_package(Qt6 REQUIRED COMPONENTS Widgets DBus Svg GLOBAL)

aglens_add_library(window
  SOURCES
    launch.cpp
    main_window.cpp
    screenshot.cpp
    export/export_choices.cpp
    export/export_commands.cpp
    export/exporter.cpp
    export/page_commands.cpp
    export/pictures.cpp
    files/editor_command.cpp
    files/external_editor.cpp
    files/file_commands.cpp
    files/file_tab_bar.cpp
    files/file_watch.cpp
    files/files.cpp
    files/files_tabs.cpp
    files/open_file.cpp
    files/open_file_conflicts.cpp
    files/open_file_undo.cpp
    files/project_watch.cpp
    files/recovery.cpp
    files/unsaved_edits.cpp
    findings/callee_jumps.cpp
    findings/findings_model.cpp
    findings/findings_pane.cpp
    findings/fix_commands.cpp
    findings/fix_preview.cpp
    findings/folder_model.cpp
    findings/folder_pane.cpp
    findings/project_options.cpp
    graph/graph_commands.cpp
    graph/graph_pane.cpp
    lessons/lesson_commands.cpp
    lessons/lesson_file.cpp
    lessons/lesson_fit.cpp
    lessons/lesson_guide.cpp
    lessons/lesson_page.cpp
    lessons/lesson_pane.cpp
    lessons/lesson_scenes.cpp
    lessons/lesson_shelf.cpp
    lessons/page_scroller.cpp
    lessons/quiz_box.cpp
    lessons/reference_dialog.cpp
    lessons/welcome_page.cpp
    ops/op_commands.cpp
    recording/detail_fields.cpp
    recording/generated_code_view.cpp
    recording/open_recording.cpp
    recording/output_pane.cpp
    recording/program_pane.cpp
    recording/program_tree.cpp
    recording/record_commands.cpp
    recording/record_dialog.cpp
    recording/source_annotations.cpp
    replay/call_stack_pane.cpp
    replay/replay_controls.cpp
    replay/replay_cursor.cpp
    replay/replay_timeline.cpp
    replay/tensor_dialog.cpp
    replay/variables_pane.cpp
    run/run_commands.cpp
    run/run_pane.cpp
    run/run_report.cpp
    run/runner.cpp
    shell/appearance.cpp
    shell/application.cpp
    shell/commands.cpp
    shell/desktop_scheme.cpp
    shell/dock_area.cpp
    shell/dock_tabs.cpp
    shell/edit_commands.cpp
    shell/help_commands.cpp
    shell/messages.cpp
    shell/pane_dock.cpp
    shell/settings.cpp
    shell/stored_layout.cpp
    shell/tasks.cpp
    shell/tool_bar.cpp
    shell/view_commands.cpp
    shell/workspace.cpp
    stepping/comparisons.cpp
    stepping/diff_commands.cpp
    stepping/opening_entry.cpp
    stepping/option_commands.cpp
    stepping/step_commands.cpp
  LINK
    aglens_export
    aglens_lessons
    aglens_pages
    aglens_program
    aglens_run
    aglens_usage
    aglens_views
    Qt6::DBus
    Qt6::Svg)
aglens_use_qt(aglens_window)

set(base ${PROJECT_SOURCE_DIR}/resources)
file(GLOB examples CONFIGURE_DEPENDS ${base}/examples/* ${base}/icons/*)
qt_add_resources(aglens_window examples BASE ${base} PREFIX / FILES ${examples})

add_executable(aglens main.cpp)
target_compile_definitions(aglens PRIVATE AGLENS_VERSION="${PROJECT_VERSION}")
target_compile_options(aglens PRIVATE ${AGLENS_WARNINGS})
target_link_libraries(aglens PRIVATE aglens_window)
