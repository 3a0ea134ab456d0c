# shellcheck shell=bash
# Sourced by ./run. Finds or installs Emscripten, and builds the libraries for WebAssembly. Both are kept in the
# user's cache folder, under names that change with what they depend on, so that every checkout shares them.

web_cache=${XDG_CACHE_HOME:-$HOME/.cache}/muster
web_recipe=$PWD/cmake/web/libraries
# MEMORY64=2 gives the 64-bit `long` that the odds engine needs, and still emits 32-bit WebAssembly.
web_flags="-sMEMORY64=2 -fwasm-exceptions -sSUPPORT_LONGJMP=wasm -ffp-contract=off"

# once FOLDER COMMAND...: makes the folder by the command, unless an earlier run finished doing so.
once() {
  local folder=$1
  mkdir -p "$web_cache"
  (
    flock 9
    [[ ! -e $folder/.finished ]] || exit 0
    rm -rf "$folder"
    "${@:2}"
    touch "$folder/.finished"
  ) 9>"$web_cache/lock"
}

install_from_conda() {
  if ! command -v micromamba >/dev/null; then
    echo "The web build needs Emscripten 4. Install micromamba, and ./run fetches Emscripten from conda-forge;" >&2
    echo "or install Emscripten 4.0.9 yourself, with emcc on the PATH. Debian 12's own is too old." >&2
    exit 1
  fi
  echo "Installing $1 $2 in $web_cache" >&2
  micromamba create --quiet --yes --prefix "$web_cache/$1-$2" --override-channels --channel conda-forge "$1=$2"
}

# Leaves emcc on the PATH.
use_emscripten() {
  [[ $(emcc -dumpversion 2>/dev/null) != 4.* ]] || return 0
  local version=4.0.9 binaryen=121
  once "$web_cache/emscripten-$version" install_from_conda emscripten $version
  # The Binaryen that comes with it cannot lower 64-bit tables.
  once "$web_cache/binaryen-$binaryen" install_from_conda binaryen $binaryen
  # Not its bin folder, which holds another Node.js and another Python.
  export PATH=$web_cache/emscripten-$version/lib/emscripten-$version:$PATH
  export EM_BINARYEN_ROOT=$web_cache/binaryen-$binaryen EMSDK_PYTHON=$web_cache/emscripten-$version/bin/python3
}

source_packages() { grep '^[a-z]' "$web_recipe/sources.txt"; }

# Runs an APT command on lists of its own in ./apt, so that the system's are untouched.
with_source_lists() {
  "$1" -qq -o Dir::Etc::SourceList="$PWD/apt/sources.list" -o Dir::Etc::SourceParts=/dev/null \
    -o Dir::State::Lists="$PWD/apt/lists" -o Dir::Cache="$PWD/apt/cache" -o APT::Sandbox::User="$(id -un)" "${@:2}"
}

# The source lists name the mirrors that the system's own packages come from, the release before its updates.
update_source_lists() {
  mkdir -p apt/lists/partial apt/cache/archives/partial
  apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' |
    grep -E " $(. /etc/os-release && echo "$VERSION_CODENAME")(-updates|-security)? main$" |
    LC_ALL=C sort -u -k3 >apt/sources.list
  with_source_lists apt-get update
}

# Unpacks the newest version that the mirror has whole. Failing that, its upstream archive will do. Says which.
unpack_source() {
  local package=$1 version versions
  versions=$(with_source_lists apt-cache showsrc --only-source "$package" | sed -n 's/^Version: //p' | sort -urV)
  for version in $versions; do
    with_source_lists apt-get source --download-only --only-source "$package=$version" 2>>apt/log || continue
    dpkg-source -q --no-check --no-copy -x "${package}_${version#*:}.dsc" "$package" >>apt/log
    echo "$package $version"
    return
  done
  for version in $versions; do
    with_source_lists apt-get source --download-only --only-source --tar-only "$package=$version" 2>>apt/log || true
    compgen -G "${package}_*.orig.tar.*" >/dev/null || continue
    mkdir "$package"
    tar -xf "$(compgen -G "${package}_*.orig.tar.*" | grep -v '\.asc$')" -C "$package" --strip-components=1
    echo "$package $version, without Debian's patches"
    return
  done
  echo "Cannot fetch Debian's source package $package. See $PWD/apt/log." >&2
  return 1
}

fetch_sources() {
  local package patch
  update_source_lists
  for package in $(source_packages); do unpack_source "$package"; done >versions.txt
  for patch in "$web_recipe"/patches/*.patch; do
    patch --quiet --strip=1 --directory="$(basename "$patch" .patch)" <"$patch"
  done
}

# compile_libraries SOURCES PREFIX. Clang is called directly: emcc takes longer to start than most files to compile.
compile_libraries() {
  local llvm flags
  llvm=$(em-config LLVM_ROOT)
  embuilder build sysroot 2>/dev/null
  # shellcheck disable=SC2086
  flags="$(emcc --cflags $web_flags) -fwasm-exceptions -ffp-contract=off"
  cmake -S "$web_recipe" -B "$1/build" -G Ninja --log-level=WARNING -DSOURCES="$1" -DCMAKE_INSTALL_PREFIX="$2" \
    -DCMAKE_SYSTEM_NAME=Generic -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY \
    -DCMAKE_C_COMPILER="$llvm/clang" -DCMAKE_CXX_COMPILER="$llvm/clang++" \
    -DCMAKE_AR="$llvm/llvm-ar" -DCMAKE_RANLIB="$llvm/llvm-ranlib" \
    -DCMAKE_C_FLAGS="$flags" -DCMAKE_CXX_FLAGS="$flags" >/dev/null
  cmake --build "$1/build" --parallel "$jobs" -- --quiet
  cmake --install "$1/build" >/dev/null
}

build_libraries() {
  echo "Building the libraries for the web in $1. This takes some minutes, once." >&2
  mkdir -p "$1/sources"
  (cd "$1/sources" && fetch_sources)
  compile_libraries "$1/sources" "$1"
  rm -rf "$1/sources"
}

# The installed versions stand for those on the mirror, so that a warm cache needs no network.
libraries_key() {
  emcc -dumpversion
  echo "$web_flags"
  (cd "$web_recipe" && find . ../prepare.sh -type f | LC_ALL=C sort | xargs cat)
  dpkg-query -W -f '${source:Package} ${source:Version}\n' | sort -u | grep -Fwf <(source_packages)
}

# Sets web_libraries to the folder that holds them.
use_web_libraries() {
  if ! command -v apt-get >/dev/null; then
    echo "The web build takes its libraries from Debian's source packages, so make it on Debian 12." >&2
    exit 1
  fi
  web_libraries=$web_cache/libraries-$(libraries_key | sha256sum | cut -c1-12)
  once "$web_libraries" build_libraries "$web_libraries"
}
