# shellcheck shell=bash
# Builds the tree that runs from any folder on glibc 2.28: the program in bin, and all that it loads in lib/xspaced.
# Needs scripts/setup.bash and notices.bash.

machine=$(uname -m)
toolchain=${tools:?}/portable-toolchain
libclang=$tools/portable-libclang
cross=$toolchain/bin/$machine-conda-linux-gnu

install_portable_toolchain() {
    install_packages cmake make pkg-config
    conda_environment portable-toolchain "sysroot_$1=2.28" "gxx_impl_$1=15" clangdev=22.1.0 llvmdev=22.1.0 lld=22.1.0 \
        jansson libuv yaml xxhash zlib zstd-static patchelf
    # The parser that ships is a later patch release, for its fixes. All of 22.1 has one ABI.
    conda_environment portable-libclang --no-deps libclang13=22.1.6
}

# set_library_folder FILE RELATIVE_FOLDER: in place of the toolchain's, which conda's compilers add to all that they link.
# RPATH, unlike RUNPATH, comes before LD_LIBRARY_PATH, where a cluster's modules put an older libstdc++.
set_library_folder() { "$toolchain/bin/patchelf" --force-rpath --set-rpath "\$ORIGIN/$2" "$1"; }

# install_program WORK TREE
install_program() {
    local build=$1/build
    LibClang_ROOT=$toolchain PKG_CONFIG_PATH='' PKG_CONFIG_LIBDIR=$toolchain/lib/pkgconfig \
        configure "$build" -DXSPACED_PORTABLE=ON -DCMAKE_RULE_MESSAGES=OFF "-DCMAKE_C_COMPILER=$cross-gcc" \
        "-DCMAKE_PREFIX_PATH=$toolchain" "-DCMAKE_C_FLAGS=-ffile-prefix-map=$PWD/="
    compile "$build" xspaced
    cmake --install "$build" --prefix "$2" --strip >/dev/null
    set_library_folder "$2/bin/xspaced" ../lib/xspaced
}

# link_small_llvm WORK LIBRARIES
# conda-forge has no static libclang, and its libLLVM is 195 MB, nearly all of it optimizers and code generators. This
# links one of 5 MB in its place, from LLVM's static libraries, with only what libclang refers to.
link_small_llvm() {
    local folder=$1/llvm symbols
    mkdir -p "$folder"
    symbols=$("$cross-nm" --dynamic --undefined-only --format=just-symbols "$2/libclang.so.13" |
        sed -n 's/@LLVM_22\.1$//p')
    echo "LLVM_22.1 { global: ${symbols//$'\n'/; }; local: *; };" >"$folder/exports.map"
    echo "EXTERN($symbols)" >"$folder/wanted.ld"
    # libclang registers every back end when it starts. A parse uses one only for Microsoft's `__asm { }` blocks.
    sed -n 's/^LLVMInitialize.*/void &(void) {}/p' <<<"$symbols" |
        "$cross-gcc" -x c -c -O2 -fPIC -o "$folder/no_back_ends.o" -
    "$cross-g++" -shared -s -B "$toolchain/bin" -fuse-ld=lld -o "$2/libLLVM.so.22.1" -Wl,-soname,libLLVM.so.22.1 \
        "-Wl,--version-script=$folder/exports.map" -Wl,--no-undefined-version,--no-undefined,--gc-sections,--as-needed \
        -Wl,-Bsymbolic-functions "$folder/no_back_ends.o" "$folder/wanted.ld" \
        "$toolchain"/lib/{libLLVM*.a,libz.a,libzstd.a} -pthread -ldl -lrt
    set_library_folder "$2/libLLVM.so.22.1" .
}

# bundle_library PREFIX NAME TREE
bundle_library() {
    "$cross-strip" --strip-unneeded -o "$3/lib/xspaced/$2" "$1/lib/$2"
    add_conda_notice "$1" "lib/$2" "$3/share/licenses/xspaced"
}

# bundle_clang_headers TREE: not those that OpenMP and the sanitizers' runtimes add to their folder.
bundle_clang_headers() {
    grep --only-matching '"lib/clang/22/include/[^"]*' "$toolchain"/conda-meta/clang-22-*.json | cut -d/ -f2- | sort -u |
        (cd "$toolchain/lib" && xargs cp --parents -t "$1/lib/xspaced")
    add_conda_notice "$toolchain" lib/clang/22/include/stddef.h "$1/share/licenses/xspaced"
}

# build_portable_tree CONDA_PLATFORM WORK TREE
build_portable_tree() {
    local work=$2 tree=$3 library linked_in
    local libraries=$tree/lib/xspaced notices=$tree/share/licenses/xspaced
    install_portable_toolchain "$1"
    rm -rf "$tree"
    mkdir -p "$libraries" "$notices"
    install_program "$work" "$tree"

    say "bundling libclang and the other libraries"
    bundle_library "$libclang" libclang.so.13 "$tree"
    for library in libstdc++.so.6 libgcc_s.so.1 libjansson.so.4 libuv.so.1 libyaml-0.so.2; do
        bundle_library "$toolchain" "$library" "$tree"
    done
    link_small_llvm "$work" "$libraries"
    bundle_clang_headers "$tree"

    for linked_in in lib/libLLVMSupport.a lib/libz.a lib/libzstd.a include/xxhash.h; do
        add_conda_notice "$toolchain" "$linked_in" "$notices"
    done
    add_gpl_text "$toolchain" "$notices"
}
