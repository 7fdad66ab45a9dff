find_package(benchmark REQUIRED)

add_custom_target(benchmarks)

# aglens_add_benchmark(NAME [SOURCES ...] [LINK ...]) builds NAME.cpp with Google Benchmark, which
# supplies main() unless the file has its own. `packaging/dev.sh bench` runs it from the checkout.
function(aglens_add_benchmark name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
  add_executable(${name} ${name}.cpp ${arg_SOURCES})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_options(${name} PRIVATE ${AGLENS_WARNINGS})
  target_link_libraries(${name} PRIVATE benchmark::benchmark_main ${arg_LINK})
  add_dependencies(benchmarks ${name})
endfunction()

# aglens_add_python_benchmark(NAME) wraps NAME.py, which takes the path of aglens-cli.
# CONTENT must come right after OUTPUT: CMake 3.25 can crash on any other order.
function(aglens_add_python_benchmark name)
  string(CONFIGURE [[#!/bin/sh
exec "$AGLENS_TEST_PYTHON" "$AGLENS_SOURCE_DIR/tests/bench/@name@.py" "$AGLENS_BIN_DIR/aglens-cli"
]] script @ONLY)
  file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/bench/${name} CONTENT "${script}"
    FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
endfunction()

aglens_add_python_benchmark(conversion_bench)
aglens_add_python_benchmark(module_bench)
aglens_add_python_benchmark(ops_bench)
aglens_add_python_benchmark(page_bench)
aglens_add_python_benchmark(check_bench)
aglens_add_python_benchmark(run_bench)
aglens_add_python_benchmark(record_bench)

aglens_add_benchmark(recording_bench LINK aglens_explain)
aglens_add_benchmark(window_bench SOURCES window_main.cpp LINK aglens_window)
aglens_add_benchmark(graph_bench SOURCES window_main.cpp LINK aglens_window)
add_dependencies(graph_bench aglens-cli)
