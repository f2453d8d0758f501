#include "analysis/sources/includes/shadowing.h"

#include "tests/toolchain/scratch.h"

#include <stdio.h>

/* Few names are tried one by one, and many are looked for in a listing of the folder. */
static const unsigned other_name_counts[] = {0, 50};

static uint64_t hash_for(const char *name, unsigned other_names) {
    struct search_path path = {0};
    array_push(&scratch_arena, &path.project, scratch_path("first"));
    array_push(&scratch_arena, &path.project, scratch_path("second"));
    struct sought_headers sought = {0};
    array_push(&scratch_arena, &sought.included, name);
    for (unsigned index = 0; index < other_names; index++) {
        array_push(&scratch_arena, &sought.included, arena_format(&scratch_arena, "other%u.h", index));
        array_push(&scratch_arena, &sought.included, arena_format(&scratch_arena, "detail/other%u.h", index));
    }
    return shadowing_hash(&path, &sought);
}

static void only_a_file_of_the_name_counts(void **state) {
    (void)state;
    scratch_write("first/detail/plain.h", "");
    scratch_write("first/detail/folder.h/inner.h", "");
    scratch_write("beside.h", "");
    scratch_link("first/detail/link.h", "plain.h");
    scratch_link("first/detail/broken.h", "nowhere.h");
    scratch_link("first/linked", "detail");
    const char *found[] = {"detail/plain.h", "detail//plain.h", "./detail/plain.h",      "detail/link.h",
                           "linked/plain.h", "../beside.h",     scratch_path("beside.h")};
    const char *missing[] = {"plain.h", "detail", "detail/folder.h", "detail/broken.h", "detail/plain.h/inner.h"};
    for (size_t count = 0; count < COUNT_OF(other_name_counts); count++) {
        for (size_t index = 0; index < COUNT_OF(found); index++)
            assert_int_not_equal(hash_for(found[index], other_name_counts[count]), 0);
        for (size_t index = 0; index < COUNT_OF(missing); index++)
            assert_int_equal(hash_for(missing[index], other_name_counts[count]), 0);
    }
}

static void a_header_that_comes_or_moves_changes_the_hash(void **state) {
    (void)state;
    scratch_write("second/detail/a.h", "");
    uint64_t alone = hash_for("detail/a.h", 0);
    assert_int_equal(hash_for("detail/a.h", 50), alone);
    scratch_write("first/detail/a.h", "");
    assert_int_not_equal(hash_for("detail/a.h", 50), alone);
    assert_int_equal(remove(scratch_path("second/detail/a.h")), 0);
    assert_int_not_equal(hash_for("detail/a.h", 50), alone);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(only_a_file_of_the_name_counts),
        scratch_test(a_header_that_comes_or_moves_changes_the_hash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
