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


# This one times TensorFlow too, so it runs in TensorFlow's interpreter.
file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/bench/ops_bench
  FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE CONTENT [[#!/bin/sh
exec "$AGLENS_TEST_PYTHON" "$AGLENS_SOURCE_DIR/tests/bench/ops_bench.py" "$AGLENS_BIN_DIR/aglens-cli"
]])
aglens_add_benchmark(window_bench LINK aglens_window)

file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/bench/check_bench
  FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE CONTENT [[#!/bin/sh
exec "$AGLENS_TEST_PYTHON" "$AGLENS_SOURCE_DIR/tests/bench/check_bench.py" "$AGLENS_BIN_DIR/aglens-cli"
]])
