# shellcheck shell=bash
# Installs what dev.sh and lint.sh need. They source this file.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/aglens

say() { echo "aglens: $*" >&2; }
fail() { say "$@"; exit 1; }
have() { command -v "$1" >/dev/null; }

is_debian_12() {
  grep -qsx 'ID=debian' /etc/os-release && grep -qsx 'VERSION_ID="12"' /etc/os-release
}

is_installed() {
  have dpkg-query && dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed
}

# missing_packages LIST... prints what this machine lacks of the lists in packages/.
missing_packages() {
  local list package command
  for list in "$@"; do
    while read -r package command; do
      [[ -z $package || $package == \#* ]] && continue
      have "$command" || is_installed "$package" || echo "$package"
    done <"$root/packaging/packages/$list.txt"
  done
}

# need_packages LIST... installs what is missing on Debian 12, and names it elsewhere.
need_packages() {
  local missing sudo=()
  mapfile -t missing < <(missing_packages "$@")
  ((${#missing[@]})) || return 0
  if ! is_debian_12; then
    say "if a step below fails, install your system's versions of these: ${missing[*]}"
    return
  fi
  if ((EUID != 0)); then
    have sudo || fail "as root, run: apt-get install ${missing[*]}"
    sudo=(sudo)
  fi
  say "installing with ${sudo[*]:+sudo }apt-get: ${missing[*]}"
  "${sudo[@]}" apt-get update -q >&2
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -q -y --no-install-recommends "${missing[@]}" >&2
}

# conda_environment NAME SPEC... prints the bin folder of a conda-forge environment in the user's
# cache, which it makes first if need be. It prints nothing if that takes a missing micromamba.
conda_environment() {
  local prefix=$cache/$1
  shift
  # The stamp is written last, so an interrupted or outdated environment is made again.
  if ! grep -qsxF "$*" "$prefix/.specs"; then
    have micromamba || return 0
    say "installing $* from conda-forge into $prefix"
    rm -rf "$prefix"
    micromamba create -y -q -p "$prefix" --override-channels -c conda-forge "$@" >&2 ||
      fail "micromamba could not install $*"
    echo "$*" >"$prefix/.specs"
  fi
  echo "$prefix/bin"
}
