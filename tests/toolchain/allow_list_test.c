/* Nothing harmful gets through to libclang, and libclang accepts all that does. */
#include "tests/toolchain/scratch.h"

#include "analysis/compilers/toolchain/language_flags.h"
#include "analysis/compilers/toolchain/words.h"
#include "support/map.h"

#include <clang-c/Index.h>

#define format(...) arena_format(&scratch_arena, __VA_ARGS__)

static const struct build_overrides no_toolkit = {.no_toolkit = true};
static const char *const compilers[] = {"nvcc", "clang++ -x cuda", "hipcc --offload-arch=gfx942"};

static void append(string_list *list, const string_list *more) {
    array_each (item, more) array_push(&scratch_arena, list, *item);
}

/* All of a build that goes into libclang's command. */
static string_list arguments_of(const struct build *build, enum pass pass) {
    string_list words = {0};
    bool targets_device = pass == PASS_DEVICE && build->dialect == DIALECT_CLANG;
    words_split_string(&scratch_arena,
                       format("-x %s -nogpuinc -nogpulib --cuda-path=/nowhere --cuda-%s-only -std=%s",
                              build->language == LANGUAGE_HIP ? "hip" : "cuda", targets_device ? "device" : "host",
                              build->standard),
                       &words);
    if (build->dialect == DIALECT_CLANG)
        array_push(&scratch_arena, &words, format("--offload-arch=%s", build->architecture));
    const char *gcc = build->host_library.gcc_install_directory, *sysroot = build->host_library.sysroot;
    if (gcc) array_push(&scratch_arena, &words, format("--gcc-install-dir=%s", gcc));
    if (sysroot) array_push(&scratch_arena, &words, format("--sysroot=%s", sysroot));
    append(&words, &build->macros[pass]);
    append(&words, &build->language_flags[pass]);
    append(&words, &build->include_flags);
    array_each (path, &build->forced_includes) array_push(&scratch_arena, &words, format("-include%s", *path));
    return words;
}

/* The first error of parsing a trivial file; NULL if there is none. */
static const char *libclang_error(const string_list *arguments) {
    struct CXUnsavedFile source = {"/a.cu", "int a;", strlen("int a;")};
    CXIndex index = clang_createIndex(0, 0);
    CXTranslationUnit unit =
        clang_parseTranslationUnit(index, source.Filename, arguments->items, (int)arguments->count, &source, 1, 0);
    const char *error = unit ? NULL : "the driver failed";
    for (unsigned number = 0; !error && number < clang_getNumDiagnostics(unit); number++) {
        CXDiagnostic diagnostic = clang_getDiagnostic(unit, number);
        CXString text = clang_getDiagnosticSpelling(diagnostic);
        if (clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error) error = format("%s", clang_getCString(text));
        clang_disposeString(text);
        clang_disposeDiagnostic(diagnostic);
    }
    clang_disposeTranslationUnit(unit);
    clang_disposeIndex(index);
    return error;
}

static void expect_accepted(const char *command) {
    struct build build = build_with("a.cu", command, &no_toolkit);
    for (enum pass pass = PASS_HOST; pass < PASS_COUNT; pass++) {
        string_list arguments = arguments_of(&build, pass);
        const char *error = libclang_error(&arguments);
        if (error) fail_msg("%s: %s", joined(&arguments), error);
    }
}

static void the_check_notices_a_refusal(void **state) {
    (void)state;
    struct build build = build_with("a.cu", "hipcc", &no_toolkit);
    string_list arguments = arguments_of(&build, PASS_HOST);
    array_push(&scratch_arena, &arguments, "-fno-such-flag");
    assert_non_null(libclang_error(&arguments));
}

static void libclang_accepts_every_allowed_flag(void **state) {
    (void)state;
    const char *all = "";
    for (const struct allowed_flags *allowed = allowed_flags; allowed < allowed_flags + allowed_flags_count;
         allowed++) {
        string_list values = {0};
        words_split_string(&scratch_arena, allowed->values ? allowed->values : "999999999", &values);
        array_each (value, &values) {
            const char *flag = format("%s%s", allowed->prefix, *value);
            assert_int_equal(
                build_with("a.cu", format("hipcc %s", flag), &no_toolkit).language_flags[PASS_DEVICE].count, 1);
            for (size_t index = 0; index < COUNT_OF(compilers); index++)
                expect_accepted(format("%s %s", compilers[index], flag));
            all = format("%s %s", all, flag);
        }
    }
    for (size_t index = 0; index < COUNT_OF(compilers); index++)
        expect_accepted(format("%s %s", compilers[index], all));
}

static void libclang_accepts_whatever_architecture_is_named(void **state) {
    (void)state;
    string_list commands = {0};
    for (int number = 0; number < 140; number++) {
        array_push(&scratch_arena, &commands, format("clang++ --offload-arch=sm_%d", number));
        array_push(&scratch_arena, &commands, format("clang++ --offload-arch=sm_%da", number));
    }
    for (int number = 0; number < 0x1400; number++)
        if (number % 0x100 < 0x60) array_push(&scratch_arena, &commands, format("hipcc --offload-arch=gfx%x", number));
    struct map seen = {0};
    array_each (command, &commands) {
        const char *name = build_with("a.cu", *command, &no_toolkit).architecture;
        if (map_first_sight(&scratch_arena, &seen, name, strlen(name))) expect_accepted(*command);
    }
}

static void libclang_accepts_what_is_left_of_bad_values(void **state) {
    (void)state;
    static const char *const standards[] = {"c++98", "c++03", "gnu++0x", "c++1z", "c++2c", "c++latest", "c17", ""};
    for (size_t index = 0; index < COUNT_OF(standards); index++)
        expect_accepted(format("hipcc -std=%s -c", standards[index]));
    for (size_t index = 0; index < COUNT_OF(compilers); index++)
        expect_accepted(
            format("%s -D1A -D=1 -Ddefined '-DF(a' '-DG(,)=1' -U 'A B' '-DH=1\n#error' -O9 -Ofast -march=no "
                   "-ftemplate-depth=x -ftemplate-depth=0 -fbracket-depth=99999999999 -m32 --target=no "
                   "--gcc-install-dir=/gone --sysroot=/gone -stdlib=no -include 'a\"b' -I '' -D",
                   compilers[index]));
}

static void harmful_flags_change_nothing(void **state) {
    (void)state;
    static const char *const harmful[] = {
        "-fplugin=~/p.so",
        "-fpass-plugin=~/p.so",
        "-load=~/p.so",
        "-plugin-arg-x",
        "--hipspv-pass-plugin=~/p.so",
        "-MF~/written",
        "-MJ~/written",
        "-MD",
        "-M",
        "-o~/written",
        "-save-temps",
        "-ftime-trace=~/written",
        "--serialize-diagnostics=~/written",
        "-fmodules",
        "-fmodules-cache-path=~",
        "-fcrash-diagnostics-dir=~",
        "--config=~/flags",
        "-B~",
        "-specs=~/flags",
        "-wrapper",
        "--ptxas-path=~/run",
        "-fuse-ld=~/run",
        "-ivfsoverlay~/flags",
        "-include-pch=~/flags",
        "-resource-dir=~",
        "-working-directory=~",
        "--driver-mode=cl",
        "-fexceptions=~",
        "'-fno-such rtti'",
        "-fprofile-use=~/flags",
        "-Wp,-MD,~/written",
        "-cc1",
        "-###",
    };
    static const char *const wrappings[] = {
        "",     "-Xclang ",     "-Xclang=",       "-Xcompiler ", "-Xcompiler=",    "-Xpreprocessor ",
        "-Wp,", "-Xarch_host ", "-Xarch_device ", "-Xcudafe ",   "-nvcc_options=", "-Xcompiler -Xclang,"};
    for (size_t compiler = 0; compiler < COUNT_OF(compilers); compiler++) {
        struct build plain = build_with("a.cu", compilers[compiler], &no_toolkit);
        for (size_t index = 0; index < COUNT_OF(harmful) * COUNT_OF(wrappings); index++) {
            const char *flag =
                format("%s%s", wrappings[index % COUNT_OF(wrappings)], harmful[index / COUNT_OF(wrappings)]);
            scratch_write("flags", flag);
            struct build_overrides overrides = no_toolkit;
            words_split_string(&scratch_arena, scratch_expand(flag), &overrides.extra_flags);
            struct build build =
                build_with("a.cu", format("%s %s @flags -optf flags", compilers[compiler], flag), &overrides);
            for (enum pass pass = PASS_HOST; pass < PASS_COUNT; pass++) {
                string_list actual = arguments_of(&build, pass), expected = arguments_of(&plain, pass);
                assert_string_equal(joined(&actual), joined(&expected));
            }
        }
    }
}

static void a_value_never_becomes_a_flag(void **state) {
    (void)state;
    struct build build = build_with("a.cu", "hipcc -I -fplugin=p -include -MD -include@f -D -load", &no_toolkit);
    assert_string_equal(joined(&build.include_flags), "-I|~/-fplugin=p");
    assert_string_equal(joined(&build.forced_includes), "~/-MD|~/@f");
    assert_string_equal(joined(&build.macros[PASS_HOST]), "-D__HIP_PLATFORM_AMD__");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(the_check_notices_a_refusal),
        scratch_test(libclang_accepts_every_allowed_flag),
        scratch_test(libclang_accepts_whatever_architecture_is_named),
        scratch_test(libclang_accepts_what_is_left_of_bad_values),
        scratch_test(harmful_flags_change_nothing),
        scratch_test(a_value_never_becomes_a_flag),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
