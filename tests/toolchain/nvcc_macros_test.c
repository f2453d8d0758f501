/* Our macros are those of `nvcc --dryrun`. With an argument, nvcc is the one in the prefix that this variable names.
 * docs/development.md says how to install a CUDA 12. */
#include "tests/toolchain/scratch.h"

#include "analysis/compilers/toolchain/words.h"
#include "support/file.h"
#include "support/path.h"

#include <stdio.h>
#include <stdlib.h>

enum { SKIPPED = 77 };

static char *nvcc;

static int compare_strings(const void *one, const void *other) {
    return strcmp(*(const char *const *)one, *(const char *const *)other);
}

/* Sorted, and without the build number, which we cannot know. */
static const char *definitions(const string_list *words) {
    string_list macros = {0};
    struct word_cursor cursor = {words, 0};
    for (const char *word = words_take(&cursor); word; word = words_take(&cursor)) {
        if (!starts_with(word, "-D") || contains(word, "VER_BUILD")) continue;
        array_push(&scratch_arena, &macros, word[2] ? word + 2 : words_take(&cursor));
    }
    if (macros.count) qsort((void *)macros.items, macros.count, sizeof *macros.items, compare_strings);
    return joined(&macros);
}

/* nvcc preprocesses once for the host, and once for each architecture, the newest last. */
static void read_dry_run(const char *command, string_list words[PASS_COUNT]) {
    // NOLINTNEXTLINE(cert-env33-c,bugprone-command-processor): the command is the test's own
    FILE *output = popen(arena_format(&scratch_arena, "cd %s && %s --dryrun 2>&1", scratch_root, command), "re");
    if (!output) abort();
    for (char line[8192]; fgets(line, sizeof line, output);) {
        if (!contains(line, " -E ")) continue;
        string_list *pass = &words[contains(line, "-D__CUDA_ARCH__=") ? PASS_DEVICE : PASS_HOST];
        pass->count = 0;
        words_split_string(&scratch_arena, line, pass);
    }
    assert_int_equal(pclose(output), 0);
}

static void macros_are_nvccs(void **state) {
    (void)state;
    static const char *const flags[] = {
        "",
        "-arch=sm_90a",
        "-arch=all",
        "-arch=all-major",
        "-gencode arch=compute_80,code=sm_80 -gencode arch=compute_89,code=[sm_89,compute_89]",
        "-G -rdc=true --extended-lambda --expt-relaxed-constexpr --default-stream per-thread --use_fast_math",
        "-ewp -DA=1,B=2 '-DC=x\\,y' '-DS=\"a,b\"' -Xcompiler -DH,-DI",
    };
    scratch_write("a.cu", "");
    for (size_t index = 0; index < COUNT_OF(flags); index++) {
        const char *command = arena_format(&scratch_arena, "'%s' %s -c a.cu", nvcc, flags[index]);
        string_list expected[PASS_COUNT] = {0};
        read_dry_run(command, expected);
        struct build build = build_with("a.cu", command, NULL);
        for (int pass = 0; pass < PASS_COUNT; pass++)
            assert_string_equal(definitions(&build.macros[pass]), definitions(&expected[pass]));
    }
}

int main(int count, char **arguments) {
    struct arena arena = {0};
    struct build build;
    build_resolve(&arena, "/a.cu", &(struct compile_command){0}, &(struct build_overrides){0}, &build);
    const char *prefix = count > 1 ? getenv(arguments[1]) : build.toolkit.root;
    if (prefix && contains(prefix, "/targets/")) prefix = path_resolve(&arena, prefix, "../..");
    nvcc = prefix ? arena_format(&arena, "%s/bin/nvcc", prefix) : NULL;
    const struct CMUnitTest tests[] = {scratch_test(macros_are_nvccs)};
    int status = nvcc && file_is_regular(nvcc) ? cmocka_run_group_tests(tests, NULL, NULL) : SKIPPED;
    arena_release(&arena);
    return status;
}
