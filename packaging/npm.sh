#!/usr/bin/env bash
# Usage: packaging/npm.sh ARGUMENT...
# Runs npm. Installing Debian's npm adds over 300 packages to the system, so where there is no npm,
# this unpacks those packages into the user's cache instead. That needs nodejs, and not root.
set -euo pipefail
# shellcheck source=packaging/dependencies.sh
source "$(dirname "$0")/dependencies.sh"

if have npm; then exec npm "$@"; fi
[[ $(package_manager) == apt ]] || fail "install npm, which fetches tree-sitter"
have node || fail "install nodejs, which fetches tree-sitter"

unpack_npm() {
  local package
  say "unpacking npm into $1, to fetch tree-sitter"
  mkdir -p "$cache"
  scratch=$(mktemp -d "$cache/partial-XXXXXX")
  trap 'rm -rf "$scratch"' EXIT
  # Only JavaScript is needed, and npm's other dependencies are for compiling add-ons.
  apt-get install --simulate --no-install-recommends npm |
    awk '$1 == "Inst" && $2 ~ /^(npm$|node-|libjs-)/ { print $2 }' |
    (cd "$scratch" && xargs apt-get download -qq -o APT::Sandbox::User=root) ||
    fail "apt-get could not download npm; run apt-get update as root, or install npm"
  for package in "$scratch"/*.deb; do
    dpkg-deb --extract "$package" "$scratch/root"
  done
  # Node looks for modules in the folders of this name above a script.
  ln -s nodejs "$scratch/root/usr/share/node_modules"
  rm -rf "$1"
  mv -T "$scratch/root" "$1"
}

# The packages that the system already has are not unpacked, so the copy suits this system alone.
unpacked=$cache/npm
[[ -e $unpacked/usr/bin/npm ]] || unpack_npm "$unpacked"
node "$unpacked/usr/bin/npm" "$@"
