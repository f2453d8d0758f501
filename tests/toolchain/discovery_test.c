/* Finding toolkits and GCC, in mock installations of each layout. */
#include "tests/toolchain/scratch.h"

#include "support/file.h"

#include <stdlib.h>

#ifdef __aarch64__
#define TRIPLE "aarch64-linux-gnu"
#define TARGET "targets/sbsa-linux"
#else
#define TRIPLE "x86_64-linux-gnu"
#define TARGET "targets/x86_64-linux"
#endif

#define format(...) arena_format(&scratch_arena, __VA_ARGS__)

static void install_cuda(const char *root, int version) {
    scratch_write(format("%s/include/cuda_runtime_api.h", root), format("#define CUDART_VERSION  %d\n", version));
    scratch_write(format("%s/include/cuda_runtime.h", root), "");
    scratch_write(format("%s/include/crt/host_defines.h", root), "");
    scratch_write(format("%s/bin/nvcc", root), "");
}

static void install_rocm(const char *root) {
    scratch_write(format("%s/include/hip/hip_version.h", root),
                  "#define HIP_VERSION_MAJOR 6\n#define HIP_VERSION_MINOR 4\n#define HIP_VERSION_PATCH 43484\n");
    scratch_write(format("%s/include/hip/hip_runtime.h", root), "");
    scratch_write(format("%s/bin/hipcc", root), "");
}

static void install_gcc(const char *prefix, int version) {
    scratch_write(format("%s/lib/gcc/" TRIPLE "/%d/crtbegin.o", prefix, version), "");
    scratch_write(format("%s/include/c++/%d/vector", prefix, version), "");
    scratch_write(format("%s/bin/g++-%d", prefix, version), "");
}

static const char *toolkit_of(const char *command) {
    struct toolkit toolkit = build_with("a.cu", command, NULL).toolkit;
    return format("%s %d.%d by %s", scratch_abridge(toolkit.root), toolkit.major, toolkit.minor, toolkit.found_by);
}

static const char *gcc_of(const char *command) {
    return scratch_abridge(build_with("a.cu", command, NULL).host_library.gcc_install_directory);
}

static void prefers_the_compiler_that_the_command_runs(void **state) {
    (void)state;
    install_cuda("conda", 12010);
    install_cuda("path", 12020);
    install_cuda("variable", 12030);
    install_cuda("included", 12040);
    install_cuda("named", 12050);
    setenv("PATH", scratch_expand("relative::~/path/bin"), 1);
    setenv("CONDA_PREFIX", scratch_path("conda"), 1);
    assert_string_equal(toolkit_of("PATH=/nowhere nvcc"), "~/conda 12.1 by CONDA_PREFIX");
    setenv("CUDA_PATH", scratch_path("nothing"), 1);
    assert_string_equal(toolkit_of("nvcc"), "~/path 12.2 by PATH");
    setenv("CUDA_HOME", scratch_path("variable"), 1);
    assert_string_equal(toolkit_of("/another/machine/bin/nvcc"), "~/variable 12.3 by CUDA_HOME");
    assert_string_equal(toolkit_of("nvcc"), "~/path 12.2 by PATH");
    assert_string_equal(toolkit_of("nvcc_wrapper"), "~/path 12.2 by PATH");
    assert_string_equal(toolkit_of("CUDA_ROOT=~/named nvcc_wrapper"), "~/named 12.5 by CUDA_ROOT");
    assert_string_equal(toolkit_of("/another/machine/bin/nvcc -isystem included/include"),
                        "~/included 12.4 by the command's include folders");
    assert_string_equal(toolkit_of("named/bin/nvcc -Iincluded/include"), "~/named 12.5 by the command's compiler");
    assert_string_equal(toolkit_of("clang++ --cuda-path=named"), "~/named 12.5 by --cuda-path");
}

static void knows_each_layout_of_cuda(void **state) {
    (void)state;
    install_cuda("conda/" TARGET, 12060);
    scratch_write("conda/bin/nvcc", "");
    assert_string_equal(toolkit_of("conda/bin/nvcc"), "~/conda/" TARGET " 12.6 by the command's compiler");
    install_cuda("debian", 11080);
    scratch_write("debian/lib/nvidia-cuda-toolkit/bin/nvcc", "");
    assert_string_equal(toolkit_of("debian/lib/nvidia-cuda-toolkit/bin/nvcc"),
                        "~/debian 11.8 by the command's compiler");
    install_cuda("sdk/cuda", 12090);
    scratch_write("sdk/compilers/bin/nvcc", "");
    assert_string_equal(toolkit_of("sdk/compilers/bin/nvcc"), "~/sdk/cuda 12.9 by the command's compiler");
    scratch_link("links/bin/nvcc", "~/sdk/cuda/bin/nvcc");
    assert_string_equal(toolkit_of("links/bin/nvcc"), "~/sdk/cuda 12.9 by the command's compiler");
}

static void follows_the_toolkits_version(void **state) {
    (void)state;
    install_cuda("old", 12060);
    install_cuda("new", 13010);
    scratch_write("new/include/cccl/cuda/version", "");
    struct build old = build_with("a.cu", "old/bin/nvcc", NULL), new = build_with("a.cu", "new/bin/nvcc", NULL);
    assert_string_equal(old.architecture, "sm_52");
    assert_string_equal(new.architecture, "sm_75");
    assert_string_equal(joined(&old.toolkit.include_directories), "~/old/include");
    assert_string_equal(joined(&new.toolkit.include_directories), "~/new/include|~/new/include/cccl");
    assert_true(string_list_has(&new.macros[PASS_HOST], "-D__CUDACC_VER_MINOR__=1"));
    setenv("CUDA_PATH", scratch_path("old"), 1);
    assert_string_equal(build_with("a.cu", "", NULL).architecture, "sm_75");
}

static void finds_rocm(void **state) {
    (void)state;
    install_rocm("rocm");
    scratch_write("rocm/lib/llvm/bin/amdclang++", "");
    assert_string_equal(toolkit_of("rocm/bin/hipcc"), "~/rocm 6.4 by the command's compiler");
    assert_string_equal(toolkit_of("rocm/lib/llvm/bin/amdclang++ -x hip"), "~/rocm 6.4 by the command's compiler");
    assert_string_equal(toolkit_of("clang++ -x hip --rocm-path=rocm"), "~/rocm 6.4 by --rocm-path");
    assert_string_equal(toolkit_of("ROCM_PATH=~/rocm hipcc"), "~/rocm 6.4 by ROCM_PATH");
    assert_int_equal(build_with("a.hip", "rocm/bin/hipcc", NULL).toolkit.patch, 43484);
}

static void leaves_every_toolkit_out_when_told_to(void **state) {
    (void)state;
    install_cuda("cuda", 12060);
    struct build build = build_with("a.cu", "cuda/bin/nvcc -isystem cuda/include -Icuda/include/cccl -Iown",
                                    &(struct build_overrides){.no_toolkit = true});
    assert_null(build.toolkit.root);
    assert_string_equal(joined(&build.include_flags), "-I|~/own");
    assert_true(string_list_has(&build.macros[PASS_HOST], "-D__CUDACC_VER_MAJOR__=13"));
}

static void finds_the_host_compilers_library(void **state) {
    (void)state;
    install_cuda("cuda", 12060);
    install_gcc("usr", 10);
    install_gcc("usr", 12);
    install_gcc("usr", 13);
    scratch_write("usr/lib/gcc/" TRIPLE "/14/crtbegin.o", "");
    scratch_write("usr/bin/clang++-22", "");
    scratch_link("usr/bin/g++", "g++-12");
    setenv("PATH", scratch_expand("~/usr/bin:~/cuda/bin"), 1);
    assert_string_equal(gcc_of("nvcc"), "~/usr/lib/gcc/" TRIPLE "/12");
    assert_string_equal(gcc_of("nvcc -ccbin g++-10"), "~/usr/lib/gcc/" TRIPLE "/10");
    assert_string_equal(gcc_of("NVCC_CCBIN=g++-13 nvcc"), "~/usr/lib/gcc/" TRIPLE "/13");
    assert_string_equal(gcc_of("PATH=/nowhere nvcc --compiler-bindir=usr/bin"), "~/usr/lib/gcc/" TRIPLE "/12");
    assert_string_equal(gcc_of("clang++-22"), "~/usr/lib/gcc/" TRIPLE "/13");
    assert_string_equal(gcc_of("hipcc --gcc-toolchain=usr"), "~/usr/lib/gcc/" TRIPLE "/13");
    assert_string_equal(gcc_of("clang++-22 --gcc-install-dir=usr/lib/gcc/" TRIPLE "/14"),
                        "~/usr/lib/gcc/" TRIPLE "/13");
    assert_string_equal(build_with("a.cu", "nvcc -ccbin=g++-10", NULL).standard, "gnu++14");
    assert_string_equal(build_with("a.cu", "nvcc", NULL).standard, "gnu++17");
}

static void finds_condas_gcc_and_sysroot(void **state) {
    (void)state;
    install_cuda("conda/" TARGET, 12060);
    scratch_write("conda/bin/nvcc", "");
    scratch_write("conda/lib/gcc/" TRIPLE "/13.3.0/crtbegin.o", "");
    scratch_write("conda/lib/gcc/" TRIPLE "/13.3.0/include/c++/vector", "");
    scratch_write("conda/" TRIPLE "/sysroot/usr/include/stdlib.h", "");
    scratch_write("conda/bin/" TRIPLE "-c++", "");
    struct host_library library = build_with("a.cu", "conda/bin/nvcc", NULL).host_library;
    assert_string_equal(scratch_abridge(library.gcc_install_directory), "~/conda/lib/gcc/" TRIPLE "/13.3.0");
    assert_null(library.sysroot);
    library = build_with("a.cu", "conda/bin/nvcc -ccbin ~/conda/bin/" TRIPLE "-c++ --sysroot=/gone", NULL).host_library;
    assert_string_equal(scratch_abridge(library.sysroot), "~/conda/" TRIPLE "/sysroot");
}

static void finds_libclangs_headers(void **state) {
    (void)state;
    setenv("XSPACED_RESOURCE_DIRECTORY", scratch_path("clang"), 1);
    assert_true(file_is_regular(format("%s/include/stddef.h", build_with("a.cu", "", NULL).resource_directory)));
    scratch_write("clang/include/stddef.h", "");
    assert_string_equal(build_with("a.cu", "", NULL).resource_directory, scratch_path("clang"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(prefers_the_compiler_that_the_command_runs),
        scratch_test(knows_each_layout_of_cuda),
        scratch_test(follows_the_toolkits_version),
        scratch_test(finds_rocm),
        scratch_test(leaves_every_toolkit_out_when_told_to),
        scratch_test(finds_the_host_compilers_library),
        scratch_test(finds_condas_gcc_and_sysroot),
        scratch_test(finds_libclangs_headers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
