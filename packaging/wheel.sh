#!/usr/bin/env bash
# Builds the wheel into build/wheel, and tries it in a new virtual environment.
#
# The code is compiled as for the .deb, and with the same libraries, since conda-forge's ICU and
# protobuf need a newer C++ runtime than manylinux_2_28 allows. conda-forge's toolchain then links it
# statically, against glibc 2.28. A call of a newer function of glibc fails that link.
set -euo pipefail
# shellcheck source=packaging/dependencies.sh
source "$(dirname "$0")/dependencies.sh"

tools=(
  gxx_linux-64=12.4.0 sysroot_linux-64=2.28
  python=3.12 scikit-build-core=1.1.1 auditwheel=6.6.0 patchelf=0.17.2
)
platform=manylinux_2_28_x86_64
system_libraries=/usr/lib/x86_64-linux-gnu
work=$root/build-wheel
scratch=$work/scratch

# Makes one archive of ICU and its data. Encodings, character names and normal forms are a fifth of
# the data. The rest is about locales and dictionaries, which aglens never reads.
archive_icu() (
  mkdir "$scratch/icu"
  cd "$scratch/icu"
  local name=icudt72l
  ar x "$system_libraries/libicudata.a"
  objcopy --output-target binary --only-section .rodata ${name}_dat.o $name.dat
  /usr/sbin/icupkg --list $name.dat | grep -vE '\.(cnv|icu|nrm)$' >unused.txt
  /usr/sbin/icupkg --remove unused.txt $name.dat
  /usr/sbin/genccode --quiet --assembly gcc --entrypoint icudt72 $name.dat
  cc -c ${name}_dat.S
  cp "$system_libraries/libicuuc.a" "$scratch"
  ar rs "$scratch/libicuuc.a" ${name}_dat.o
)

# Debian has MD4C only as a shared library, so this compiles the same release. A copy beside the
# program would not do, since the loader cannot find that where there is no /proc.
archive_md4c() (
  mkdir -p "$scratch/md4c/lists/partial"
  cd "$scratch/md4c"
  local mirror
  # shellcheck disable=SC2016  # The variable is apt's.
  mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' 'Release: bookworm')
  [[ -n $mirror ]] || fail "apt has no source named bookworm to fetch MD4C from"
  echo "deb-src ${mirror%%$'\n'*} bookworm main" >sources.list
  # apt keeps its lists here, so this needs no root and changes nothing on the system.
  local apt=(apt-get -qq -o Dir::Etc::SourceList="$PWD/sources.list" -o Dir::Etc::SourceParts=-
    -o Dir::State::Lists="$PWD/lists" -o Dir::Cache="$PWD" -o APT::Sandbox::User=root)
  { "${apt[@]}" update && "${apt[@]}" source --tar-only md4c; } ||
    fail "apt-get could not fetch MD4C's source"
  tar -xf md4c_*.orig.tar.gz
  cc -O2 -fPIC -c md4c-*/src/md4c.c
  ar rcs "$scratch/libmd4c.a" md4c.o
)

# Those that packaging/licenses/copyright does not have, since the .deb takes them from the system.
gather_licenses() {
  mkdir "$scratch/licenses"
  cp /usr/share/icu/*/LICENSE "$scratch/licenses/icu.txt"
  cp /usr/share/doc/libmd4c-dev/copyright "$scratch/licenses/md4c.txt"
  cp /usr/share/doc/libtomlplusplus-dev/copyright "$scratch/licenses/tomlplusplus.txt"
  cp "$bin/../share/licenses/libstdc++/RUNTIME.LIBRARY.EXCEPTION" "$scratch/licenses/gcc-runtime.txt"
}

# With the compiler and the flags of dev.sh, ccache has the objects of an earlier build.
compile_wheel() {
  local link="\"$bin/x86_64-conda-linux-gnu-g++\" <LINK_FLAGS> <OBJECTS> -o <TARGET> <LINK_LIBRARIES>"
  CC=cc CXX=c++ "$bin/python" -m pip wheel --verbose --no-index --no-build-isolation --no-deps \
    --wheel-dir "$scratch/plain" -C build-dir="$work" \
    -C cmake.define.AGLENS_WARNINGS_AS_ERRORS=ON -C cmake.define.AGLENS_WHEEL_PORTABLE=ON \
    -C cmake.define.AGLENS_WHEEL_LICENSES="$scratch/licenses" \
    -C cmake.define.CMAKE_CXX_LINK_EXECUTABLE="$link" \
    -C cmake.define.MD4C_LIBRARY="$scratch/libmd4c.a" \
    -C cmake.define.ICU_UC_LIBRARY_RELEASE="$scratch/libicuuc.a" "$root"
}

# try_wheel WHEEL checks a file whose encoding, escape and identifier each need some of ICU's data.
try_wheel() (
  cd "$scratch"
  "$bin/python" -m venv venv
  venv/bin/pip install --quiet --no-index "$1"
  ! compgen -G 'venv/lib/*/site-packages/aglens.libs' ||
    fail "aglens-cli needs a shared library beyond glibc; link it statically"
  iconv --from-code UTF-8 --to-code EUC-JP >train.py <<'EOF'
# coding: euc-jp
import tensorflow as tf

@tf.function
def 訓練(ｘ):
    if tf.reduce_sum(ｘ) > 0:
        合計 = x
    return 合計, "\N{SNOWMAN}"
EOF
  local status=0
  env -i venv/bin/aglens-cli check train.py >findings.txt || status=$?
  { ((status == 1)) && grep -q '^train.py:.*合計' findings.txt; } ||
    fail "the wheel's aglens-cli missed the fault in $scratch/train.py; its status was $status"
  env -i venv/bin/aglens-cli convert train.py >converted.py
  grep -q '☃' converted.py || fail "the wheel's aglens-cli converted $scratch/train.py wrongly"
  env -i venv/bin/python -m aglens --help >/dev/null
)

{ is_debian_12 && [[ $(uname -m) == x86_64 ]]; } ||
  fail "the portable wheel is built on Debian 12 for x86-64; for this system alone, run: pip install $root"
need_packages build
bin=$(conda_environment wheel "${tools[@]}")
[[ -n $bin ]] || fail "the wheel needs micromamba, to install its compiler from conda-forge"

rm -rf "$scratch"
mkdir -p "$scratch" "$root/build/wheel"
archive_icu
archive_md4c
gather_licenses
compile_wheel
PATH=$bin:$PATH auditwheel repair --plat $platform --only-plat \
  --wheel-dir "$scratch" "$scratch"/plain/*.whl
wheel=$(echo "$scratch"/aglens-*-py3-none-$platform.whl)
try_wheel "$wheel"
mv "$wheel" "$root/build/wheel"
say "wrote $root/build/wheel/${wheel##*/}"
