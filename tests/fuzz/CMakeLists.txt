# aglens_add_fuzzer(NAME [SOURCES ...] [LINK ...]) builds NAME.cpp, which defines
# LLVMFuzzerTestOneInput. Without libFuzzer it is only compiled, which keeps it checked.
function(aglens_add_fuzzer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
  if(AGLENS_BUILD_FUZZERS)
    add_executable(${name} ${name}.cpp ${arg_SOURCES})
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(${name} OBJECT ${name}.cpp ${arg_SOURCES})
    target_compile_options(${name} PRIVATE -O0)
  endif()
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_options(${name} PRIVATE ${AGLENS_WARNINGS})
  target_link_libraries(${name} PRIVATE ${arg_LINK})
endfunction()

aglens_add_fuzzer(python_fuzzer
  SOURCES exports.cpp findings.cpp
  LINK aglens_check aglens_explain aglens_export aglens_pages)
aglens_add_fuzzer(ops_fuzzer LINK aglens_opgen)
aglens_add_fuzzer(recording_fuzzer LINK aglens_check aglens_graph aglens_replay)
