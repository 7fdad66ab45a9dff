#!/usr/bin/env bash
# Usage: packaging/check_tarball.sh TARBALL
# Unpacks the portable tarball in a new folder, runs it, and checks which libraries were loaded.
set -euo pipefail
# shellcheck source=packaging/dependencies.sh
source "$(dirname "$0")/dependencies.sh"

(($# == 1)) || fail "usage: packaging/check_tarball.sh TARBALL"
scratch=$(realpath "$(mktemp -d)")
trap 'rm -rf "$scratch"' EXIT
prefix="$scratch/another place"
bundle=$prefix/lib/aglens
mkdir "$prefix" "$scratch/decoys"
tar -xf "$1" -C "$prefix" --strip-components=1
[[ -d $bundle ]] || fail "$1 has no lib/aglens, so it is not portable"
cd "$scratch"
printf 'def half(x):\n    if x:\n        x /= 2\n    return x\n' >half.py

# A conda environment on LD_LIBRARY_PATH often has a Qt of its own. Loading this one would fail.
echo 'not a library' >decoys/libQt6Core.so.6

# logged COMMAND... makes the loader write one file, loader.PID, for each process.
logged() {
  env -u QT_QPA_PLATFORM -u QT_PLUGIN_PATH LD_LIBRARY_PATH="$scratch/decoys" \
    LD_DEBUG=libs LD_DEBUG_OUTPUT="$scratch/loader" "$@"
}

logged "$prefix/bin/aglens-cli" convert half.py --function half >converted.py
grep -qF 'ag__.if_stmt(' converted.py || fail "the tarball's aglens-cli did not convert"
logged "$prefix/bin/aglens" half.py --stage control_flow --command 'Control-flow graph' \
  --screenshot half.png
[[ $(head -c 4 half.png) == $'\x89PNG' ]] || fail "the tarball's aglens took no screenshot"
# The plugins for X11 and Wayland would otherwise be loaded only with a display.
plugins=$(cd "$bundle" && echo plugins/*/*.so)
(cd "$bundle" && logged LD_BIND_NOW=1 LD_PRELOAD="$plugins" ./aglens --version >/dev/null)

started_others=false
for log in loader.*; do
  loaded=$(sed -n 's/.*calling init: //p' "$log")
  program=$(sed -n 's/.*initialize program: //p' "$log")
  if [[ ${program##*/} != aglens* ]]; then
    started_others=true
    [[ $loaded != *"$prefix"* ]] || fail "$program inherited the tarball's libraries"
    continue
  fi
  while read -r library; do
    [[ $library == /* && $library != "$prefix"/* ]] || continue
    if [[ -e $bundle/${library##*/} || $library =~ /(qt6/|libQt|libqscintilla|libicu) ]]; then
      fail "${program##*/} loaded $library from the system"
    fi
  done <<<"$loaded"
done
if have dot && ! $started_others; then fail "the tarball's aglens did not start dot"; fi
say "${1##*/} runs from another folder, with its own libraries"
