/* Commands as build systems write them. No toolkit is looked for, so the answers are the same on every machine. */
#include "tests/toolchain/scratch.h"

#include "analysis/compilers/toolchain/invocation.h"
#include "analysis/compilers/toolchain/words.h"

#include <stdlib.h>
#include <sys/stat.h>

static struct build build_file(const char *name, const char *command) {
    return build_with(name, command, &(struct build_overrides){.no_toolkit = true});
}

static struct build build_of(const char *command) { return build_file("a.cu", command); }

static const char *summary(struct build build) { return build_summary(&scratch_arena, &build); }

/* Those that follow the compiler's own. */
static const char *own_macros(struct build build, enum pass pass) {
    string_list own = {0};
    array_each (macro, &build.macros[pass]) {
        array_push(&scratch_arena, &own, *macro);
        if (contains(*macro, "ATOMIC_BUILTINS") || contains(*macro, "HIP_PLATFORM")) own.count = 0;
    }
    return joined(&own);
}

static const char *includes(struct build build) { return joined(&build.include_flags); }

struct row {
    const char *file, *command, *expected;
};

static void expect_summaries(const struct row *rows, size_t count) {
    for (const struct row *row = rows; row < rows + count; row++) {
        const char *actual = summary(build_file(row->file, row->command));
        if (!equals(actual, row->expected)) fail_msg("'%s' gives '%s', not '%s'", row->command, actual, row->expected);
    }
}

static void finds_the_compiler_behind_launchers_and_wrappers(void **state) {
    (void)state;
    static const struct row rows[] = {
        {"a.cu", "", "nvcc sm_75"},
        {"a.cuh", "", "nvcc sm_75"},
        {"a.hip", "", "hipcc gfx90a"},
        {"a.cu", "--extended-lambda -arch sm_80", "nvcc sm_80 --extended-lambda"},
        {"a.cu", "/usr/bin/ccache nvcc -arch=sm_80", "nvcc sm_80"},
        {"a.cu", "sccache /opt/bin/clang++-22 -x cu --cuda-gpu-arch=sm_86", "clang sm_86"},
        {"a.cu", "'C:\\CUDA\\bin\\nvcc.exe' -arch=sm_80 -Xcompiler=\" /GR /EHsc\"", "nvcc sm_80"},
        {"a.cu", "env -u X A=1 own-launcher hipcc", "hipcc gfx90a"},
        {"a.cu", "cmake -E env A=1 clang++ a.cu", "clang sm_52"},
        {"a.cu", "mkdir o && nvcc -arch=sm_80 -c a.cu && nvcc -arch=sm_90 -M a.cu", "nvcc sm_80"},
        {"a.cpp", "nvcc_wrapper -Werror -arch=sm_80 -expt-extended-lambda", "nvcc sm_80 --extended-lambda"},
        {"a.cpp", "mpicxx -extended-lambda -arch=sm_90", "nvcc sm_90 --extended-lambda"},
        {"a.cpp", "mpicxx -x hip --offload-arch=gfx942", "hipcc gfx942"},
        {"a.cpp", "amdclang++ -xhip -fgpu-rdc", "hipcc gfx906 -fgpu-rdc"},
        {"a.cpp", "hipcc -gencode arch=compute_80,code=sm_80", "nvcc sm_80"},
        {"a.cpp", "HIP_PLATFORM=nvidia hipcc", "nvcc sm_75"},
        {"a.cpp", "hipcc -D__HIP_PLATFORM_NVIDIA__", "nvcc sm_75"},
        {"a.cpp", "HIP_PLATFORM=nvidia hipcc -D __HIP_PLATFORM_AMD__=1", "hipcc gfx90a"},
        {"a.cpp", "HIP_PLATFORM=nvidia hipcc --offload-arch=gfx942", "hipcc gfx942"},
        {"a.h", "clang++ -c a.hip", "hipcc gfx906"},
        {"a.cu.cc", "crosstool_wrapper_driver_is_not_gcc -x cuda -nvcc_options=relaxed-constexpr --cuda-gpu-arch=sm_80",
         "nvcc sm_80 --expt-relaxed-constexpr"},
        {"a.cu.cc", "crosstool_wrapper_driver_is_not_gcc -x rocm --amdgpu-target=gfx908", "hipcc gfx908"},
    };
    expect_summaries(rows, COUNT_OF(rows));
    assert_string_equal(includes(build_of("cd sub && nvcc -Iinc -c a.cu")), "-I|~/sub/inc");
}

static void tells_gpu_builds_from_plain_ones(void **state) {
    (void)state;
    static const struct {
        const char *file, *command;
        bool is_gpu;
    } rows[] = {
        {"a.cu", "nvcc -c a.cu", true},
        {"a.cpp", "nvcc -arch=sm_80 -c a.cpp", false},
        {"a.cpp", "nvcc -x cu -c a.cpp", true},
        {"a.cpp", "nvcc --x=cu -c a.cpp", true},
        {"a.cpp", "hipcc -c a.cpp", true},
        {"a.cpp", "hipcc -x c++ -c a.cpp", false},
        {"a.c", "hipcc -c a.c", false},
        {"a.cu", "g++ -x c++ -c a.cu", false},
        {"a.cpp", "g++ -I/usr/local/cuda/include -c a.cpp", false},
        {"a.cpp", "amdclang++ -fopenmp --offload-arch=gfx90a -c a.cpp", false},
        {"a.cpp", "nvcc_wrapper -c a.cpp", true},
        {"a.cpp", "nvcc_wrapper --host-only -c a.cpp", false},
        {"a.cpp", "mpicxx --generate-code arch=compute_80,code=sm_80 -c a.cpp", true},
        {"a.cpp", "kokkos_launch_compiler nvcc_wrapper c++ c++ -DKOKKOS_DEPENDENCE -c a.cpp", true},
        {"a.cpp", "kokkos_launch_compiler nvcc_wrapper c++ c++ -c a.cpp", false},
        {"a.cpp", "clang++ @flags -c a.cpp", true},
    };
    scratch_write("flags", "-x cuda");
    for (size_t index = 0; index < COUNT_OF(rows); index++) {
        const char *text = rows[index].command;
        struct compile_command command = {.directory = scratch_root};
        words_split_string(&scratch_arena, text, &command.arguments);
        struct invocation invocation;
        invocation_read(&scratch_arena, &command, &invocation);
        if (invocation_builds_gpu_code(&invocation, rows[index].file) != rows[index].is_gpu) fail_msg("%s", text);
        if (rows[index].is_gpu && !path_is_gpu_source(rows[index].file))
            assert_true(command_text_may_name_gpu((struct text){text, strlen(text)}));
    }
}

static void reads_the_architectures(void **state) {
    (void)state;
    static const struct row rows[] = {
        {"a.cu", "nvcc --gpu-architecture compute_80 -code=sm_86,sm_90", "nvcc sm_80"},
        {"a.cu", "nvcc --generate-code=arch=compute_90a,code=[sm_90a] -gencode arch=compute_90,code=sm_90",
         "nvcc sm_90 sm_90a"},
        {"a.cu", "nvcc -gencode=arch=compute_100f,code=sm_100f --generate-code arch=compute_89,code=[a,b]",
         "nvcc sm_89 sm_100f"},
        {"a.cu", "nvcc -gencode 'arch=compute_60,\"code=sm_60,compute_60\"'", "nvcc sm_60"},
        {"a.cu", "nvcc -arch=all", "nvcc sm_75 sm_80 sm_86 sm_87 sm_88 sm_89 sm_90 sm_100 sm_103 sm_110 sm_120 sm_121"},
        {"a.cu", "nvcc -arch=all-major", "nvcc sm_75 sm_80 sm_90 sm_100 sm_110 sm_120"},
        {"a.cu", "nvcc -arch=native", "nvcc sm_80"},
        {"a.cu", "nvcc -arch=sm_130", "nvcc sm_130"},
        {"a.cu", "nvcc -arch=sm_99999999999999999999", "nvcc sm_75"},
        {"a.cu", "clang++ --offload-arch=sm_130", "clang sm_121"},
        {"a.cu", "clang++ --offload-arch=sm_100f", "clang sm_100"},
        {"a.cu", "clang++ --offload-arch=sm_70,sm_90 --no-offload-arch=sm_90", "clang sm_70"},
        {"a.hip", "hipcc --offload-arch=gfx942:sramecc+:xnack- --offload-arch=gfx90a", "hipcc gfx90a gfx942"},
        {"a.hip", "hipcc --offload-arch=gfx1100,gfx950", "hipcc gfx950 gfx1100"},
        {"a.hip", "hipcc --offload-arch=gfx940", "hipcc gfx942"},
        {"a.hip", "hipcc --offload-arch=gfx10-3-generic", "hipcc gfx1030"},
        {"a.hip", "hipcc --offload-arch=native --offload-arch=amdgcnspirv", "hipcc gfx90a"},
        {"a.cu", "clang++ --cuda-gpu-arch=gfx906", "hipcc gfx906"},
    };
    expect_summaries(rows, COUNT_OF(rows));
    assert_int_equal(build_of("nvcc -arch=sm_90a").cuda_arch, 900);
    assert_int_equal(build_of("hipcc").cuda_arch, 0);
}

static void reads_the_flags_that_change_a_rule(void **state) {
    (void)state;
    static const struct row rows[] = {
        {"a.cu", "nvcc -expt-relaxed-constexpr -dc", "nvcc sm_75 --expt-relaxed-constexpr -rdc=true"},
        {"a.cu", "nvcc --relocatable-device-code true", "nvcc sm_75 -rdc=true"},
        {"a.cu", "nvcc -rdc=true -rdc=false", "nvcc sm_75"},
        {"a.cu", "nvcc -Werror reorder,cross-execution-space-call", "nvcc sm_75 -Werror=cross-execution-space-call"},
        {"a.cu", "nvcc --Werror=ext-lambda-captures-this", "nvcc sm_75 -Werror=ext-lambda-captures-this"},
        {"a.cu", "nvcc -Wext-lambda-captures-this -w", "nvcc sm_75 -Wext-lambda-captures-this -w"},
        {"a.cu", "nvcc -Werror all-warnings", "nvcc sm_75 -Werror=all-warnings"},
        {"a.cu", "nvcc -Xcudafe --promote_warnings", "nvcc sm_75 -Werror=all-warnings"},
        {"a.cu", "nvcc -Xcompiler -Werror,-w -Xptxas -w -Xlinker -dc -o -w -Xfatbin=-dc", "nvcc sm_75"},
        {"a.cu", "nvcc --no-such-flag -t 4 -lineinfo -MD -MT x -MF y -compress-mode=size -c -c -arch", "nvcc sm_75"},
        {"a.hip", "hipcc -Werror -fgpu-rdc -fno-gpu-rdc -mllvm -w", "hipcc gfx90a -Werror"},
        {"a.hip", "hipcc -Xclang -fno-cuda-host-device-constexpr", "hipcc gfx90a -fno-cuda-host-device-constexpr"},
        {"a.hip", "hipcc -Xarch_host -mlong-double-64", "hipcc gfx90a -mlong-double-64"},
        {"a.hip", "hipcc -Xarch_device -mlong-double-64 -parallel-jobs=4", "hipcc gfx90a"},
    };
    expect_summaries(rows, COUNT_OF(rows));
}

static const char *passes_of(const char *command) {
    struct build build = build_of(command);
    return build.omits_pass[PASS_HOST] ? "device" : build.omits_pass[PASS_DEVICE] ? "host" : "both";
}

static void knows_which_passes_run(void **state) {
    (void)state;
    static const char *const rows[][2] = {
        {"nvcc -c", "both"},
        {"nvcc -ptx", "device"},
        {"nvcc --cubin", "device"},
        {"nvcc -fatbin", "device"},
        {"nvcc -optix-ir", "device"},
        {"hipcc --genco", "device"},
        {"clang++ --cuda-device-only", "device"},
        {"hipcc --offload-host-only", "host"},
        {"hipcc --offload-device-only --offload-host-device", "both"},
    };
    for (size_t index = 0; index < COUNT_OF(rows); index++)
        assert_string_equal(passes_of(rows[index][0]), rows[index][1]);
}

static void reads_the_rarer_flags(void **state) {
    (void)state;
    assert_true(build_of("nvcc -dlto -rdc=false").relocatable_device_code);
    assert_false(build_of("nvcc -dc -dw").relocatable_device_code);
    assert_true(build_of("nvcc -ewp").extensible_whole_program);
    assert_true(build_of("nvcc -nohdmoveforward").no_host_device_move);
    assert_true(build_of("nvcc -nohdinitlist").no_host_device_initializer_list);
    assert_true(build_of("hipcc --hipstdpar").hip_stdpar);
    assert_int_equal(build_of("hipcc -mwavefrontsize64 -mno-wavefrontsize64").wavefront_size, 32);
    assert_string_equal(own_macros(build_of("nvcc -Xcompiler -pthread,-fsanitize=address"), PASS_DEVICE),
                        "-D_REENTRANT|-D__SANITIZE_ADDRESS__");
    struct build build = build_of("hipcc -Wno-cuda-compat -Werror=gpu-maybe-wrong-side");
    assert_true(build.clang_warnings[CLANG_WARNING_CUDA_COMPAT].is_off);
    assert_int_equal(build.clang_warnings[CLANG_WARNING_THIS_CAPTURE].promotion, PROMOTED_ALWAYS);
}

static void reads_diagnostics_by_number_and_name(void **state) {
    (void)state;
    struct build build = build_of("nvcc -diag-suppress 20011,20014,177 --diag-warn=177 -diag-error=20014 -Xcudafe "
                                  "--diag_suppress=esa_on_defaulted_function_ignored,--diag_suppress=set_but_not_used "
                                  "-Xcudafe '--display_error_number --diag_error device_var_read_in_host'");
    assert_int_equal(build.suppressed.count, 2);
    assert_memory_equal(build.suppressed.items, ((int[]){20011, 20012}), 2 * sizeof(int));
    assert_int_equal(build.promoted.count, 2);
    assert_memory_equal(build.promoted.items, ((int[]){20014, 20091}), 2 * sizeof(int));
}

static void splits_lists_as_nvcc_does(void **state) {
    (void)state;
    assert_string_equal(
        own_macros(build_of("nvcc -DA=1,B=2 '-DC=x\\,y' '-DS=\"a,b\"' -U B --define-macro=E"), PASS_HOST),
        "-DA=1|-DB=2|-DC=x,y|-DS=\"a,b\"|-UB|-DE");
    assert_string_equal(own_macros(build_of("nvcc -DNAME=\"\\\"a b\\\"\""), PASS_DEVICE), "-DNAME=\"a b\"");
    assert_string_equal(own_macros(build_of("nvcc_wrapper '-DF(a,b)=a,b'"), PASS_HOST), "-DF(a,b)=a,b");
    assert_string_equal(own_macros(build_of("clang++ -DA=1,B=2 -Wp,-DC,-UA"), PASS_HOST), "-DA=1,B=2|-DC|-UA");
    assert_string_equal(includes(build_of("nvcc -Ia,b -isystem=../s -isystem /t --include-path c --system-include=d")),
                        "-I|~/a|-I|~/b|-isystem|/tmp/s|-isystem|/t|-I|~/c|-isystem|~/d");
}

static void reads_what_goes_to_the_host_compiler_first(void **state) {
    (void)state;
    struct build build = build_of("nvcc -DA -Ia -Xcompiler=-DB,-fno-rtti -Xcompiler ',\"-DC\",\"-O2\"' -iquote q "
                                  "--compiler-options \"'-fopenmp'\" --compiler-options ' -isystem x -Wall'");
    assert_string_equal(own_macros(build, PASS_DEVICE), "-DB|-DC|-D_OPENMP=201511|-D_REENTRANT|-DA");
    assert_string_equal(includes(build), "-iquote|~/q|-isystem|~/x|-I|~/a");
    assert_string_equal(joined(&build.language_flags[PASS_DEVICE]), "-fno-rtti|-O2");
}

static void keeps_each_pass_to_its_own_flags(void **state) {
    (void)state;
    struct build build = build_of("hipcc -Xarch_host -DH -Xarch_device -DD -DB -Xarch_device -fno-exceptions -fopenmp");
    assert_string_equal(joined(&build.macros[PASS_HOST]), "-D__HIP_PLATFORM_AMD__|-DH|-DB|-D_OPENMP=201511");
    assert_string_equal(joined(&build.macros[PASS_DEVICE]), "-D__HIP_PLATFORM_AMD__|-DD|-DB");
    assert_string_equal(joined(&build.language_flags[PASS_HOST]), "");
    assert_string_equal(joined(&build.language_flags[PASS_DEVICE]), "-fno-exceptions");
}

static void reads_standards_and_forced_includes(void **state) {
    (void)state;
    assert_string_equal(build_of("nvcc --std c++20 -Xcompiler -std=c++14").standard, "c++20");
    assert_string_equal(build_of("hipcc -std=gnu++2b").standard, "gnu++23");
    assert_string_equal(build_of("hipcc -std=c++99 -std=c11").standard, "gnu++17");
    scratch_write("here.h", "");
    struct build build = build_of("nvcc --pre-include here.h,cstdint -include /gone.h");
    assert_string_equal(joined(&build.forced_includes), "~/here.h|cstdint|/gone.h");
    build = build_of("clang++ -Xclang -include-pch -Xclang here.h.pch -Xclang -include -Xclang here.h");
    assert_string_equal(joined(&build.forced_includes), "~/here.h");
}

static void follows_dot_dot_out_of_a_link(void **state) {
    (void)state;
    scratch_write("real/include/a.h", "");
    scratch_write("real/build/x", "");
    scratch_link("link", "~/real/build");
    assert_string_equal(includes(build_of("cd link && nvcc -I../include")), "-I|~/real/include");
}

static void reads_nvccs_variables(void **state) {
    (void)state;
    setenv("NVCC_PREPEND_FLAGS", "-DFIRST", 1);
    setenv("NVCC_APPEND_FLAGS", "-DLAST --extended-lambda", 1);
    assert_string_equal(own_macros(build_of("nvcc -DA"), PASS_HOST), "-DFIRST|-DA|-DLAST");
    assert_true(build_of("nvcc").extended_lambda);
    assert_string_equal(own_macros(build_of("NVCC_APPEND_FLAGS=-DOWN nvcc"), PASS_HOST), "-DFIRST|-DOWN");
    assert_string_equal(own_macros(build_of("clang++"), PASS_HOST), "");
}

static void expands_response_files(void **state) {
    (void)state;
    scratch_write("dir/a.rsp", "\xEF\xBB\xBF-Ia \\\r\n-isystem=\"~/third party\"\r\n@dir/b.rsp\r\n");
    scratch_write("dir/b.rsp", "-Ib");
    scratch_write("host.rsp", "-Ih -w");
    struct build build = build_of("nvcc --options-file dir/a.rsp -optf=dir/b.rsp,gone.rsp -Xcompiler @host.rsp");
    assert_string_equal(includes(build), "-I|~/h|-I|~/a|-isystem|~/third party|-I|~/b|-I|~/b");
    assert_false(build.warnings_are_off);
    assert_string_equal(joined(&build.response_files), "~/dir/a.rsp|~/dir/b.rsp|~/gone.rsp|~/host.rsp");
    assert_string_equal(joined(&build.problems), "cannot read response file '~/gone.rsp': No such file or directory");
}

static void bounds_response_files(void **state) {
    (void)state;
    for (int depth = 1; depth <= RESPONSE_NESTING_LIMIT; depth++)
        scratch_write(arena_format(&scratch_arena, "%d", depth),
                      depth < RESPONSE_NESTING_LIMIT ? arena_format(&scratch_arena, "@%d", depth + 1) : "-dc");
    assert_true(build_of("nvcc @1").relocatable_device_code);
    scratch_write("0", "@1");
    struct build build = build_of("nvcc @0 -w");
    assert_string_equal(summary(build), "nvcc sm_75 -w");
    assert_string_equal(joined(&build.problems), "cannot read response file '~/16': it is nested more than 16 deep");

    scratch_write("bomb", "@bomb @bomb @bomb @bomb");
    build = build_of("nvcc @bomb");
    assert_true(contains(joined(&build.problems), "a command may name 256 of them"));

    assert_int_equal(mkfifo(scratch_path("fifo"), 0600), 0);
    build = build_of("nvcc @fifo");
    assert_string_equal(joined(&build.problems), "cannot read response file '~/fifo': it is not a regular file");

    char *large = memset(arena_alloc(&scratch_arena, RESPONSE_SIZE_LIMIT + 1), ' ', RESPONSE_SIZE_LIMIT);
    scratch_write("large", large);
    assert_int_equal(build_of("nvcc @large").problems.count, 0);
    build = build_of("nvcc @large @16");
    assert_true(contains(joined(&build.problems), "may hold 8 MiB"));
}

static void applies_overrides(void **state) {
    (void)state;
    struct build_overrides overrides = {.architecture = "sm_70", .no_toolkit = true};
    words_split_string(&scratch_arena, "-Ia " EXTRA_FLAGS_DIRECTORY "/p -Ib --extended-lambda", &overrides.extra_flags);
    struct build build = build_with("a.cu", "nvcc -arch=sm_90 -Ic", &overrides);
    assert_string_equal(summary(build), "nvcc sm_70 --extended-lambda");
    assert_string_equal(includes(build), "-I|~/c|-I|~/a|-I|/p/b");
    assert_string_equal(summary(build_with("a.hip", "hipcc --offload-arch=gfx908", &overrides)), "hipcc gfx908");

    overrides.compiler = COMPILER_HIP;
    build = build_with("a.cu", "nvcc --expt-relaxed-constexpr -DA,B", &overrides);
    assert_string_equal(summary(build), "hipcc gfx90a");
    assert_string_equal(joined(&build.macros[PASS_HOST]), "-D__HIP_PLATFORM_AMD__|-DA|-DB");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(finds_the_compiler_behind_launchers_and_wrappers),
        scratch_test(tells_gpu_builds_from_plain_ones),
        scratch_test(reads_the_architectures),
        scratch_test(reads_the_flags_that_change_a_rule),
        scratch_test(knows_which_passes_run),
        scratch_test(reads_the_rarer_flags),
        scratch_test(reads_diagnostics_by_number_and_name),
        scratch_test(splits_lists_as_nvcc_does),
        scratch_test(reads_what_goes_to_the_host_compiler_first),
        scratch_test(keeps_each_pass_to_its_own_flags),
        scratch_test(reads_standards_and_forced_includes),
        scratch_test(follows_dot_dot_out_of_a_link),
        scratch_test(reads_nvccs_variables),
        scratch_test(expands_response_files),
        scratch_test(bounds_response_files),
        scratch_test(applies_overrides),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
