#include "analysis/compilers/libraries/names.h"

#include "analysis/compilers/libraries/arch_conditionals.h"
#include "tests/toolchain/scratch.h"

static void test_a_name_matches_only_as_a_whole(void **state) {
    (void)state;
    assert_int_equal(library_traits("cudaMemcpy2DAsync_ptsz"), LIBRARY_TAKES_DEVICE_POINTER | LIBRARY_HAS_MEMORY_ROLE);
    assert_int_equal(library_traits("__builtin_asinhl"), LIBRARY_NEEDS_HOST_LIBM | LIBRARY_HOST_ONLY_BUILTIN);
    assert_int_equal(library_traits("cudaMemcpyToSymbol"), LIBRARY_HAS_MEMORY_ROLE | LIBRARY_SETS_SYMBOL);
    assert_int_equal(library_traits("my::cudaMemcpy"), 0);
    assert_int_equal(library_traits("atomicity"), 0);
    assert_int_equal(library_traits(""), 0);
}

static void test_a_scope_speaks_for_its_members(void **state) {
    (void)state;
    assert_true(library_traits("std::initializer_list::size") & LIBRARY_INITIALIZER_LIST);
    assert_string_equal(library_counterparts("std::numeric_limits::max").items->name, "limits");
    assert_int_equal(library_counterparts("std::max").count, 2);
    assert_int_equal(library_counterparts("std::max_element").count, 0);
}

static void test_the_users_own_function_is_no_librarys(void **state) {
    (void)state;
    assert_int_equal(library_traits_of_declaration("atomicAdd", true), LIBRARY_ATOMIC | LIBRARY_HAS_MEMORY_ROLE);
    assert_int_equal(library_traits_of_declaration("atomicAdd", false), 0);
    assert_true(library_traits_of_declaration("cuda::std::invoke_result_t", false) & LIBRARY_RESULT_QUERY);
}

static void test_a_type_is_known_by_its_class(void **state) {
    (void)state;
    assert_true(library_traits_of_type("const std::array<int, 3>") & LIBRARY_PLAIN_VALUE);
    assert_false(library_traits_of_type("std::vector<std::array<int, 3>>") & LIBRARY_PLAIN_VALUE);
    assert_int_equal(library_traits_of_type("std::vector<int> *"), 0);
}

static bool uses_algorithms(const char *text) {
    return text_uses_parallel_algorithms((struct text){text, strlen(text)});
}

static void test_only_code_uses_parallel_algorithms(void **state) {
    (void)state;
    assert_true(uses_algorithms("#include <thrust/sort.h>"));
    assert_true(uses_algorithms("cub::DeviceScan::InclusiveSum(a);"));
    assert_false(uses_algorithms("cub::BlockScan<int, 32> scan; // cub::DeviceScan, <thrust/scan.h>"));
    assert_false(uses_algorithms("float acceleration = thrust/mass;"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_name_matches_only_as_a_whole),
        cmocka_unit_test(test_a_scope_speaks_for_its_members),
        cmocka_unit_test(test_the_users_own_function_is_no_librarys),
        cmocka_unit_test(test_a_type_is_known_by_its_class),
        cmocka_unit_test(test_only_code_uses_parallel_algorithms),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
