/* Which of a project's prefixes are worth compiling before any file asks for them. */
#include "server/project/sharing.h"
#include "tests/toolchain/scratch.h"

struct source {
    const char *text;
    size_t copies;
    const char *flag; /* or NULL */
};

/* Gives each common prefix as the count of its users and its text, with `|` between them. */
static const char *common_prefixes_of(const struct source *sources) {
    struct sharing sharing = {0};
    ARRAY(struct analysis_request) requests = {0};
    for (const struct source *source = sources; source->text; source++)
        for (size_t copy = 0; copy < source->copies; copy++) {
            const char *name = arena_format(&scratch_arena, "source%zu.cu", requests.count);
            scratch_write(name, source->text);
            struct analysis_request request = {scratch_path(name), scratch_path(name), .overrides.no_toolkit = true,
                                               .command.directory = scratch_root};
            array_push(&scratch_arena, &request.command.arguments, "nvcc");
            if (source->flag) array_push(&scratch_arena, &request.command.arguments, source->flag);
            sharing_add(&sharing, &request);
            array_push(&scratch_arena, &requests, request);
        }
    common_prefixes prefixes = {0};
    array_each (request, &requests) sharing_add_common_prefixes(&sharing, &scratch_arena, request, &prefixes);
    arena_release(&sharing.arena);
    string_list words = {0};
    array_each (prefix, &prefixes)
        array_push(&scratch_arena, &words,
                   arena_format(&scratch_arena, "%zu %s", prefix->users, prefix->request.unsaved.items->text.bytes));
    return joined(&words);
}

#define expect_common(expected, ...)                                                                                   \
    assert_string_equal(common_prefixes_of((const struct source[]){__VA_ARGS__, {0}}), expected)

static void test_a_lone_source_shares_nothing(void **state) {
    (void)state;
    expect_common("", {"#include <a>\n", .copies = 1});
    expect_common("", {"#include <a>\n", .copies = 1}, {"#include <a>\n", 1, "-DOTHER"});
}

static void test_sources_with_other_includes_or_folders_share_the_prelude(void **state) {
    (void)state;
    expect_common("2 ", {"#include <a>\n", .copies = 1}, {"#include <b>\n", .copies = 1});
    expect_common("2 ", {"#include <a>\n", .copies = 1}, {"#include <a>\n", 1, "-Iother"});
}

static void test_what_most_share_is_chosen_beside_what_a_tenth_do(void **state) {
    (void)state;
    expect_common("30 #include <a>\n|25 #include <a>\n#include <b>\n|3 #include <a>\n#include <c>\n",
                  {"#include <a>\n#include <d>\n", .copies = 2}, {"#include <a> // why\n#include <b>\n", .copies = 25},
                  {"#include <a>\n#include <c>\n", .copies = 3});
}

static void test_sources_share_what_their_first_headers_include(void **state) {
    (void)state;
    scratch_write("common.h", "");
    scratch_write("one.h", "#pragma once\n#include \"common.h\"\n");
    scratch_write("include/two.h", "#ifndef TWO\n#define TWO\n#include \"../common.h\"\n#include <a>\n#endif\n");
    expect_common("2 #include \"~/common.h\"\n", {"#include \"one.h\"\n", 1, "-Iinclude"},
                  {"#include <two.h>\n", 1, "-Iinclude"});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(test_a_lone_source_shares_nothing),
        scratch_test(test_sources_with_other_includes_or_folders_share_the_prelude),
        scratch_test(test_what_most_share_is_chosen_beside_what_a_tenth_do),
        scratch_test(test_sources_share_what_their_first_headers_include),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
