#!/usr/bin/env bash
# Builds, runs and checks aglens, and first installs what that takes.
set -euo pipefail
# shellcheck source=packaging/dependencies.sh
source "$(dirname "$0")/dependencies.sh"

build=$root/build

usage() {
  cat <<'EOF'
Usage: packaging/dev.sh COMMAND

  run [FILE]          Build, then open the window
  build               Build the programs, optimised, into build/bin
  test [OPTION...]    Build and run the tests; options go to ctest, as in -R parser
  bench [OPTION...]   Build and run the benchmarks; options go to Google Benchmark
  package             Build and check a .deb and a portable tarball, in build/packages
  screenshots         Build, then retake every picture in docs/images
  wheel               Build the Python wheel, with aglens-cli, into build/wheel
  lint [FOLDER...]    Check formatting, and run the linters
EOF
}

# compile [CMAKE_OPTION...] builds the programs and whatever the options add.
compile() {
  # Other systems' compilers have other warnings, which should not stop a build.
  local strict=OFF
  is_debian_12 && strict=ON
  cmake -S "$root" --preset release --log-level=WARNING -DAGLENS_WARNINGS_AS_ERRORS=$strict \
    -DAGLENS_BUILD_TESTS=OFF -DAGLENS_BUILD_BENCHMARKS=OFF "$@"
  [[ -x $build/bin/aglens ]] ||
    say "on two cores, a first build takes five to six minutes, or 13 with the tests"
  cmake --build "$build"
}

need_tensorflow() {
  # conda-forge's TensorFlow asks for an executable stack, which glibc 2.41 gives only with this.
  export GLIBC_TUNABLES=${GLIBC_TUNABLES:+$GLIBC_TUNABLES:}glibc.rtld.execstack=2
  [[ -z ${AGLENS_TEST_PYTHON:-} ]] || return 0
  local bin
  bin=$(conda_environment tensorflow python=3.12 tensorflow-cpu=2.19.1 gast=0.7.0)
  if [[ -n $bin ]]; then
    export AGLENS_TEST_PYTHON=$bin/python
  else
    say "there is no micromamba to install TensorFlow with, so what needs TensorFlow is skipped"
  fi
}

need_oldest_tensorflow() {
  [[ -z ${AGLENS_TEST_OLDEST_PYTHON:-} ]] || return 0
  local bin
  bin=$(conda_environment oldest-tensorflow python=3.9 tensorflow-cpu=2.10.0 numpy=1.23)
  [[ -z $bin ]] || export AGLENS_TEST_OLDEST_PYTHON=$bin/python
}

# The test's kernel is TensorFlow's Python, which borrows ipykernel from here.
need_jupyter() {
  [[ -z ${AGLENS_TEST_JUPYTER_PYTHON:-} ]] || return 0
  local bin
  bin=$(conda_environment jupyter python=3.12 ipykernel=7.4 nbclient=0.11)
  [[ -z $bin ]] || export AGLENS_TEST_JUPYTER_PYTHON=$bin/python
}

report_skipped_tests() {
  local skipped
  skipped=$(grep '^SKIP  ' "$build/Testing/Temporary/LastTest.log") || return 0
  say "these tests were skipped:"
  echo "$skipped" >&2
  if [[ -z ${AGLENS_TEST_PYTHON:-} || -z ${AGLENS_TEST_OLDEST_PYTHON:-} ||
    -z ${AGLENS_TEST_JUPYTER_PYTHON:-} ]]; then
    say "to run those that need TensorFlow or Jupyter, install micromamba; see docs/development.md"
  fi
  [[ -z ${AGLENS_NO_SKIPS:-} ]] || fail "AGLENS_NO_SKIPS is set, so a skipped test is a failure"
}

build_programs() {
  need_packages build
  compile
}

run_window() {
  build_programs
  exec "$build/bin/aglens" "$@"
}

run_tests() {
  need_packages build test
  need_tensorflow
  need_oldest_tensorflow
  need_jupyter
  compile -DAGLENS_BUILD_TESTS=ON
  ctest --test-dir "$build" --parallel "$(nproc)" --output-on-failure --no-tests=error "$@"
  report_skipped_tests
}

run_benchmarks() {
  need_packages build bench
  need_tensorflow
  compile -DAGLENS_BUILD_BENCHMARKS=ON
  cd "$root"
  shopt -s nullglob
  local benchmark
  for benchmark in "$build"/bench/*; do
    AGLENS_SOURCE_DIR=$root AGLENS_BIN_DIR=$build/bin "$benchmark" "$@"
  done
}

make_packages() {
  [[ $(package_manager) == apt ]] ||
    fail "packages are made on Debian or Ubuntu; here, use cmake --install (see docs/install.md)"
  need_packages build package
  compile
  rm -rf "$build/packages"
  cpack --config "$build/CPackConfig.cmake"
  "$root/packaging/check_tarball.sh" "$build"/packages/*.tar.gz
  lintian --fail-on error "$build"/packages/*.deb
}

take_screenshots() {
  need_packages build test
  compile
  "$root/packaging/screenshots.sh"
}

case ${1:-} in
  run) run_window "${@:2}" ;;
  build) build_programs ;;
  test) run_tests "${@:2}" ;;
  bench) run_benchmarks "${@:2}" ;;
  package) make_packages ;;
  screenshots) take_screenshots ;;
  wheel) exec "$root/packaging/wheel.sh" ;;
  lint) exec "$root/packaging/lint.sh" "${@:2}" ;;
  help | -h | --help) usage ;;
  *) usage >&2; exit 2 ;;
esac
