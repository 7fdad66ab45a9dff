#!/usr/bin/env bash
# Usage: packaging/lint.sh [FOLDER...]
# Checks formatting and runs the linters on the given folders, or on all. It compiles nothing.
set -euo pipefail
# shellcheck source=packaging/dependencies.sh
source "$(dirname "$0")/dependencies.sh"

build=$root/build-lint
clang_format=${CLANG_FORMAT:-clang-format-14}
clang_tidy=${CLANG_TIDY:-clang-tidy-22}
# Later versions of mypy cannot check for Python 3.9.
python_linters=(ruff=0.16.9 mypy=1.19.1)
# Inputs and teaching programs, which are odd on purpose.
odd_python='(^|/)golden/|^resources/(examples|lessons)/'

folders=()
for folder in "${@:-$root}"; do
  [[ -d $folder && $(realpath "$folder")/ == "$root"/* ]] || fail "$folder is not a folder of aglens"
  folders+=("$(realpath "$folder")/")
done
cd "$root"

# files_matching REGEX prints the files of the folders, committed or not, that git does not ignore.
files_matching() {
  git -c core.quotePath=false ls-files --cached --others --exclude-standard --deduplicate -- \
    "${folders[@]}" | grep -E "$1" | while read -r file; do [[ -f $file ]] && echo "$file"; done
  return 0
}

on_each_line() { xargs --no-run-if-empty --delimiter '\n' "$@"; }

# Prints the translation units that hold code of the folders. The lint preset joins each target's
# sources into one, since reading the same headers again for each file takes most of the time.
translation_units() {
  local unit patterns
  patterns=$(files_matching '\.cpp$' | while read -r file; do echo "$root/$file"; done)
  [[ -n $patterns ]] || return 0
  sed -n 's/^ *"file": "\(.*\)",\?$/\1/p' "$build/compile_commands.json" | sort -u |
    while read -r unit; do
      if [[ $unit == */Unity/* ]]; then
        grep -lF "$patterns" "$unit"
      else
        grep -xF "$patterns" <<<"$unit"
      fi
    done
  return 0
}

generate_sources() {
  local output
  output=$(cmake --preset lint && cmake --build "$build") || { echo "$output"; return 1; }
}

check_clang_format() {
  files_matching '\.(cpp|h)$' | on_each_line "$clang_format" --dry-run --Werror
}

check_clang_tidy() {
  [[ -n $(files_matching '\.cpp$') ]] || return 0
  generate_sources || return
  local own_code
  own_code=$(printf '%s\n' "${folders[@]}" | sed 's/[][().*+?^$|{}\\]/\\&/g' | paste -sd '|')
  translation_units | on_each_line --max-args 1 --max-procs "${LINT_JOBS:-$(nproc)}" \
    "$clang_tidy" --quiet -p "$build" --header-filter "^($own_code)"
}

python_files() { files_matching '\.py$' | { grep -vE "$odd_python" || true; }; }

check_ruff() { python_files | on_each_line ruff check --quiet; }

check_ruff_format() { python_files | on_each_line ruff format --quiet --diff; }

check_mypy() { python_files | sed '/^tests\//d' | on_each_line mypy --no-error-summary; }

check_shellcheck() { files_matching '\.sh$|^\.ci/run$' | on_each_line shellcheck -x; }

need_packages build test bench lint
have "$clang_format" || fail "there is no $clang_format; set CLANG_FORMAT to clang-format 14"
have "$clang_tidy" || fail "there is no $clang_tidy; set CLANG_TIDY to clang-tidy 22"
linters_bin=$(conda_environment python-linters "${python_linters[@]}")
[[ -z $linters_bin ]] || PATH=$linters_bin:$PATH
{ have ruff && have mypy; } || fail "install micromamba, or else ${python_linters[*]}"
git rev-parse --git-dir >/dev/null || fail "lint.sh needs a git checkout"

failed=()
for check in clang_format ruff ruff_format mypy shellcheck clang_tidy; do
  SECONDS=0
  "check_$check" || failed+=("${check//_/-}")
  say "${check//_/-} took $SECONDS s"
done
((${#failed[@]} == 0)) || fail "lint failed: ${failed[*]}"
