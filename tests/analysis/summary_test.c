/* What a function's summary holds, and that it does not depend on the rest of the file. */
#include "tests/analysis/subject.h"

#include "analysis/frontend/arguments.h"
#include "analysis/frontend/parser.h"

#include <stdlib.h>

static struct facts *facts_of(const char *text) {
    struct analysis_request request = request_for(NVCC, text);
    struct build build;
    build_resolve(&scratch_arena, request.path, &request.command, &request.overrides, &build);
    struct target target = parsed_target(&build, PASS_DEVICE);
    return unit_parse(&(struct unit){.request = &request,
                                     .target = target,
                                     .path = request.path,
                                     .text = {text, strlen(text)},
                                     .arguments = parser_arguments(&scratch_arena, target, ARGUMENTS_ALL)});
}

static const struct function *named(const struct facts *facts, const char *name) {
    array_each (function, &facts->functions)
        if (equals((*function)->name, name) && !is_pattern(*function)) return *function;
    abort();
}

static void test_link_names_and_linkage(void **state) {
    (void)state;
    struct facts *facts = facts_of("namespace io { __device__ int read(int); }\n"
                                   "extern \"C\" __global__ void entry() {}\n"
                                   "inline int shared() { return 1; }\n"
                                   "static int own() { return 1; }\n"
                                   "template <class T> T twice(T v) { return v + v; }\n"
                                   "template int twice(int);\n");
    assert_string_equal(named(facts, "io::read")->link_name, "_ZN2io4readEi");
    assert_false(named(facts, "io::read")->has_body);
    assert_string_equal(named(facts, "entry")->link_name, "entry");
    assert_string_equal(named(facts, "twice")->link_name, "_Z5twiceIiET_S0_");
    assert_int_equal(named(facts, "shared")->linkage, LINKAGE_VAGUE);
    assert_int_equal(named(facts, "own")->linkage, LINKAGE_INTERNAL);
    assert_null(named(facts, "own")->link_name);
    facts_free(facts);
}

static void test_a_call_has_its_arguments(void **state) {
    (void)state;
    const char *text = "struct Box { int side; int put(const int &, int, int, int *, int = 0); };\n"
                       "void fill(Box box, int *out) { int local = 0; box.put(box.side, local, 3, out + 1); }\n";
    struct facts *facts = facts_of(text);
    const struct function *fill = named(facts, "fill");
    const struct use *call = fill->uses.items;
    while (call->kind != USE_CALL) call++;
    const struct argument *arguments = call->call.arguments.items;
    assert_int_equal(call->call.arguments.count, 5);
    assert_true(arguments[0].source == FROM_PARAMETER && arguments[0].is_by_reference);
    assert_string_equal(arguments[0].name, "box");
    assert_true(arguments[1].source == FROM_VARIABLE && !arguments[1].is_by_reference);
    assert_int_equal(arguments[2].source, FROM_TEMPORARY);
    assert_int_equal(arguments[3].source, FROM_ELSEWHERE);
    assert_int_equal(place_in(fill, arguments[3].place).begin, strstr(text, "out + 1") - text);
    assert_int_equal(arguments[4].place.file, 0);
    facts_free(facts);
}

static void test_an_edit_elsewhere_leaves_it_as_it_is(void **state) {
    (void)state;
    const char *text = "int seed(int);\nint scale;\nint draw(int v) { return seed(v) * scale; }\n";
    const char *edit = "int broken() { return undeclared; }\n";
    struct facts *before = facts_of(text), *after = facts_of(spliced(text, 0, 0, edit));
    const struct function *old = named(before, "draw"), *new = named(after, "draw");
    assert_int_equal(new->key, old->key);
    assert_int_equal(new->extent.begin, old->extent.begin + strlen(edit));
    assert_true(old->uses.count == 2 && new->uses.count == 2);
    for (size_t index = 0; index < old->uses.count; index++) {
        assert_int_equal(new->uses.items[index].target, old->uses.items[index].target);
        assert_int_equal(new->uses.items[index].place.file, OWN_TEXT);
        assert_int_equal(new->uses.items[index].place.begin, old->uses.items[index].place.begin);
    }
    assert_true(named(after, "broken")->is_damaged);
    assert_false(new->is_damaged);
    facts_free(before);
    facts_free(after);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        subject_test(test_link_names_and_linkage),
        subject_test(test_a_call_has_its_arguments),
        subject_test(test_an_edit_elsewhere_leaves_it_as_it_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
