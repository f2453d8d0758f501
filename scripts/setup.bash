# shellcheck shell=bash
# Shared by the scripts that build: installs what the machine lacks, says so, and drives CMake.
# Sourcing it moves to the top of the checkout.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit 2

build_packages=(cmake make g++ pkg-config libjansson-dev libuv1-dev libyaml-dev libxxhash-dev)
tools=${XSPACED_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/xspaced-tools}

say() { printf '==> %s\n' "$*" >&2; }

fail() {
    printf '%s: %s\n' "$0" "$*" >&2
    exit 2
}

has_program() { command -v "$1" >/dev/null; }

# A program of the package's name will do, however it got there.
is_installed() {
    has_program "$1" && return
    [[ $(dpkg-query --show --showformat '${db:Status-Status}\n' "$1" 2>/dev/null) =~ (^|$'\n')installed ]]
}

apt_get() {
    local as_root=()
    if ((EUID != 0)); then
        has_program sudo || fail "there is no sudo: as root, run 'apt-get $*', then this command again"
        as_root=(sudo)
    fi
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o Dpkg::Use-Pty=0 "$@" >/dev/null
}

update_package_lists() {
    [[ -z ${package_lists_updated:-} ]] || return 0
    package_lists_updated=1
    ((EUID == 0)) || has_program sudo || return 0
    # One unreachable source must not stop an install from the others.
    apt_get update || say "some package lists could not be updated"
}

is_offered() {
    has_program apt-get || return
    update_package_lists
    [[ $(LC_ALL=C apt-cache policy "$1") =~ Candidate:\ [0-9] ]]
}

install_packages() {
    if ! has_program apt-get; then
        say "this is not Debian or Ubuntu, so nothing is installed for you; needed: $*"
        return
    fi
    local package missing=()
    for package in "$@"; do is_installed "$package" || missing+=("$package"); done
    ((${#missing[@]})) || return 0
    say "installing ${missing[*]}"
    update_package_lists
    apt_get install --yes --no-install-recommends "${missing[@]}" || fail "could not install ${missing[*]}"
}

install_libclang() {
    if is_offered libclang-22-dev; then
        install_packages libclang-22-dev
        return
    fi
    fail "libclang 22 or later is needed, and this system's packages do not offer it. Get it in either way:

  From conda-forge, without root (conda and mamba take the same arguments):
      micromamba create --yes --prefix ~/libclang-22 --channel conda-forge clangdev=22
      LibClang_ROOT=~/libclang-22 $0

  From LLVM's own packages for Debian and Ubuntu:
      wget https://apt.llvm.org/llvm.sh && sudo bash llvm.sh 22
      $0"
}

# conda_environment NAME PACKAGE...: leaves those packages of conda-forge in $tools/NAME.
conda_environment() {
    local prefix=$tools/$1 output
    shift
    [[ -f $prefix/.packages && $(<"$prefix/.packages") == "$*" ]] && return
    has_program micromamba || fail "put micromamba on PATH: it is needed to install $*"
    say "installing $* in $prefix"
    rm -rf "$prefix"
    output=$(micromamba create --yes --prefix "$prefix" --override-channels --channel conda-forge "$@" 2>&1) ||
        fail "micromamba could not install $*:"$'\n'"$(tail -n 20 <<<"$output")"
    echo "$*" >"$prefix/.packages"
}

# unpack_packages NAME PACKAGE...: leaves the files of those Debian packages in $tools/NAME, without what they depend on.
unpack_packages() {
    local prefix=$tools/$1 package
    shift
    [[ -f $prefix/.packages && $(<"$prefix/.packages") == "$*" ]] && return
    say "unpacking $* in $prefix"
    rm -rf "$prefix"
    mkdir -p "$prefix"
    update_package_lists
    (cd "$prefix" && apt-get -qq download "$@") || fail "could not download $*"
    for package in "$prefix"/*.deb; do dpkg --extract "$package" "$prefix"; done
    echo "$*" >"$prefix/.packages"
}

has_node() { [[ $(node --version 2>/dev/null) =~ ^v[2-9][0-9]\. ]]; }

# configure FOLDER [CMAKE OPTION...]. CMake is the one to ask whether it can use the libclang that is there.
configure() {
    local output command=(cmake -S . -B "$@" ${LibClang_ROOT:+"-DLibClang_ROOT=$LibClang_ROOT"})
    output=$("${command[@]}" 2>&1) && return
    if [[ $output == *"Could NOT find LibClang"* ]]; then
        install_libclang
        output=$("${command[@]}" 2>&1) && return
    fi
    fail "CMake could not configure the build:"$'\n'"$output"
}

# compile FOLDER [TARGET]
compile() {
    say "building in $1"
    cmake --build "$1" --parallel "$(nproc)" --target "${2:-all}" >&2
}

# Leaves the optimised program at build/xspaced.
build_xspaced() {
    install_packages "${build_packages[@]}"
    configure build -DCMAKE_RULE_MESSAGES=OFF
    compile build xspaced
}
