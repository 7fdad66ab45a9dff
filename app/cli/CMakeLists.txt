find_package(CLI11 REQUIRED)

add_executable(aglens-cli
  check_command.cpp
  command.cpp
  conversion_flags.cpp
  convert_command.cpp
  dump_command.cpp
  export_command.cpp
  graph_command.cpp
  lesson_command.cpp
  list_command.cpp
  main.cpp
  ops_command.cpp
  page_input.cpp
  record_command.cpp
  replay_command.cpp
  report.cpp
  run_command.cpp
  run_output.cpp
  setting_flags.cpp
  terminal.cpp
  trace_command.cpp)
target_compile_options(aglens-cli PRIVATE ${AGLENS_WARNINGS})
aglens_optimize_lightly(aglens-cli)
target_link_libraries(aglens-cli PRIVATE
  aglens_check
  aglens_explain
  aglens_export
  aglens_graph
  aglens_lessons
  aglens_opgen
  aglens_pages
  aglens_program
  aglens_run
  aglens_usage
  CLI11::CLI11)
target_compile_definitions(aglens-cli PRIVATE
  AGLENS_VERSION="${PROJECT_VERSION}" AGLENS_HAS_WINDOW=$<BOOL:${AGLENS_BUILD_WINDOW}>)
