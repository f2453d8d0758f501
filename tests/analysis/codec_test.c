#include "analysis/ir/codec.h"

#include "tests/toolchain/scratch.h"

enum { FILE_KEY = 7, KERNEL_KEY, VARIABLE_KEY };

static const struct type_facts *sample_type(struct arena *arena) {
    struct type_facts *type = arena_new(arena, struct type_facts);
    *type = (struct type_facts){.spelling = arena_string(arena, "Orbit"), .long_double = arena_string(arena, "")};
    array_push(arena, &type->layout, (struct layout_entry){.member = arena_string(arena, "period"), .size = 16});
    return type;
}

/* The layer is freed, so that a pointer into it which survived the encoding would be caught by the sanitizer. */
static struct text encoded_sample(void) {
    struct facts *facts = facts_new(NULL);
    struct arena *arena = &facts->arena;
    struct lambda *lambda = arena_new(arena, struct lambda);
    array_push(arena, &lambda->captures, (struct capture){arena_string(arena, "gain"), .type = sample_type(arena)});
    struct signature *signature = arena_new(arena, struct signature);
    array_push(arena, &signature->parameters, (struct parameter){.name = arena_string(arena, "out")});
    struct function function = {KERNEL_KEY, .name = arena_string(arena, "k"), .lambda = lambda, .signature = signature};
    array_push(arena, &function.uses, (struct use){USE_CALL, .place = {FILE_KEY, 3, 9, false}});
    array_push(arena, &function.uses.items->call.arguments, (struct argument){.name = arena_string(arena, "gain")});
    array_push(arena, &function.uses, (struct use){USE_EXCEPTION, .keyword = KEYWORD_TRY});
    struct body *body = arena_new(arena, struct body);
    array_push(arena, &body->operations, (struct operation){OP_TOUCH, .touch = TOUCH_CALL, .a = 7});
    array_push(arena, &body->slots, VIRTUAL_TABLE_KEY);
    function.lowered_body = body;
    facts_add_function(facts, &function);
    array_push(arena, &facts->errors, (struct parser_error){.message = arena_string(arena, "expected ';'")});
    facts_add_file(facts, &(struct source_file){FILE_KEY, .path = arena_string(arena, "/a.h")});
    facts_add_variable(facts,
                       &(struct variable){VARIABLE_KEY, .name = arena_string(arena, "v"), .type = sample_type(arena)});
    facts_add_redeclaration(facts, (struct redeclaration){KERNEL_KEY, SPECIFIER_DEVICE});
    array_push(arena, &facts->pragmas, (struct pragma){PRAGMA_SUPPRESS, .number = 20011});
    struct buffer bytes = {0};
    facts_encode(&(struct codec){.out = &bytes}, facts);
    facts_free(facts);
    size_t length = bytes.length;
    return (struct text){buffer_finish(&bytes, &scratch_arena), length};
}

static void test_a_layer_comes_back_whole(void **state) {
    (void)state;
    struct codec input = {.rest = encoded_sample()};
    struct facts *below = facts_new(NULL), *facts = facts_decode(&input, below);
    assert_int_equal(input.rest.length, 0);
    assert_ptr_equal(facts->below, below);
    assert_string_equal(facts_file(facts, FILE_KEY)->path, "/a.h");
    const struct function *function = facts_function(facts, KERNEL_KEY);
    assert_string_equal(function->name, "k");
    assert_int_equal(function->uses.items[0].place.end, 9);
    assert_string_equal(function->uses.items[0].call.arguments.items->name, "gain");
    assert_int_equal(function->uses.items[1].keyword, KEYWORD_TRY);
    assert_string_equal(function->signature->parameters.items->name, "out");
    assert_string_equal(function->lambda->captures.items->type->layout.items->member, "period");
    assert_string_equal(facts_variable(facts, VARIABLE_KEY)->type->long_double, "");
    assert_int_equal(facts_redeclared_specifiers(facts, KERNEL_KEY), SPECIFIER_DEVICE);
    assert_int_equal(operation_at(function->lowered_body, 1)->touch, TOUCH_CALL);
    assert_int_equal(function->lowered_body->slots.items[0], VIRTUAL_TABLE_KEY);
    assert_string_equal(facts->errors.items->message, "expected ';'");
    assert_int_equal(facts->pragmas.items->number, 20011);
    facts_free(facts);
    facts_free(below);
}

static void test_bytes_that_end_too_soon_are_refused(void **state) {
    (void)state;
    struct text whole = encoded_sample();
    for (size_t length = 0; length < whole.length; length++)
        assert_null(facts_decode(&(struct codec){.rest = {whole.bytes, length}}, NULL));
}

static void test_blocks_follow_each_other(void **state) {
    (void)state;
    struct buffer bytes = {0};
    code_block(&(struct codec){.out = &bytes}, "a\0b", 3);
    code_block(&(struct codec){.out = &bytes}, "", 0);
    struct codec input = {.rest = {bytes.bytes, bytes.length}, .arena = &scratch_arena}, other = input;
    assert_memory_equal(code_block(&input, NULL, 3), "a\0b", 4);
    assert_string_equal(code_block(&input, NULL, 0), "");
    assert_null(code_block(&input, NULL, 0));
    assert_null(code_block(&other, NULL, 2));
    buffer_release(&bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(test_a_layer_comes_back_whole),
        scratch_test(test_bytes_that_end_too_soon_are_refused),
        scratch_test(test_blocks_follow_each_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
