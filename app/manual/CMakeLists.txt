# A tool of the build, which is not installed: packaging/linux runs it.
add_executable(aglens-manual
  bash_completion.cpp
  fish_completion.cpp
  main.cpp
  man_page.cpp
  zsh_completion.cpp)
set_target_properties(aglens-manual PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_compile_options(aglens-manual PRIVATE ${AGLENS_WARNINGS} -O0)
target_link_libraries(aglens-manual PRIVATE aglens_usage)
