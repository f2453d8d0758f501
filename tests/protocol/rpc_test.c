#include "protocol/rpc.h"
#include "tests/harness/testing.h"

static void expect_parsed(struct text json, struct text expected) {
    json_error_t error;
    json_t *value = json_parse_leniently(json, &error);
    assert_int_equal(json_string_length(value), expected.length);
    assert_memory_equal(json_string_value(value), expected.bytes, expected.length);
    json_decref(value);
}

static void what_jansson_refuses_is_repaired(void **state) {
    (void)state;
    expect_parsed(TEXT("\"a\\u0000b\""), TEXT("a\0b"));
    expect_parsed(TEXT("\"\\ud83d.\\uDE00\""), TEXT("\uFFFD.\uFFFD"));
    expect_parsed(TEXT("\"\\ud83d\\ud83d\\ude00\""), TEXT("\uFFFD😀"));
    expect_parsed(TEXT("\"\\\\ud83d\\ud83d\""), TEXT("\\ud83d\uFFFD"));
    expect_parsed(TEXT("\"\xE9t\xC3\xA9 \xED\xA0\x80.\xC0\x80.\""), TEXT("?té \?\?\?.\?\?."));
    expect_parsed(TEXT("\xEF\xBB\xBF\"marked\""), TEXT("marked"));
}

static void expect_kind(const char *body, enum rpc_kind kind, int error, bool has_id) {
    struct rpc_message message;
    rpc_read(text_of(body), &message);
    assert_int_equal(message.kind, kind);
    assert_int_equal(message.error, error);
    assert_int_equal(message.id != NULL, has_id);
    rpc_release(&message);
}

static void messages_are_told_apart(void **state) {
    (void)state;
    expect_kind("{\"id\":0,\"method\":\"m\"}", RPC_REQUEST, 0, true);
    expect_kind("{\"id\":\"1\",\"method\":\"m\"}", RPC_REQUEST, 0, true);
    expect_kind("{\"id\":7,\"method\":\"m\",\"params\":[99999999999999999999]}", RPC_REQUEST, 0, true);
    expect_kind("{\"method\":\"m\"}", RPC_NOTIFICATION, 0, false);
    expect_kind("{\"id\":1,\"result\":null}", RPC_RESPONSE, 0, true);
    expect_kind("{\"id\":null,\"error\":{}}", RPC_RESPONSE, 0, false);
    expect_kind("{\"id\":1,\"method\":5}", RPC_MALFORMED, RPC_INVALID_REQUEST, true);
    expect_kind("{\"id\":1.5,\"method\":\"m\"}", RPC_MALFORMED, RPC_INVALID_REQUEST, false);
    expect_kind("{\"id\":null,\"method\":\"m\"}", RPC_MALFORMED, RPC_INVALID_REQUEST, false);
    expect_kind("[{\"id\":1,\"method\":\"m\"}]", RPC_MALFORMED, RPC_INVALID_REQUEST, false);
    expect_kind("7", RPC_MALFORMED, RPC_INVALID_REQUEST, false);
    expect_kind("{\"id\":1,", RPC_MALFORMED, RPC_PARSE_ERROR, false);
    expect_kind("\"\\ud8", RPC_MALFORMED, RPC_PARSE_ERROR, false);
    expect_kind("", RPC_MALFORMED, RPC_PARSE_ERROR, false);
}

static void a_result_that_cannot_be_encoded_is_still_answered(void **state) {
    (void)state;
    struct buffer out = {0};
    json_t *id = json_string("one");
    rpc_write_result(&out, id, json_string_nocheck("\xFF"));
    assert_contains(buffer_string(&out), "\"id\":\"one\",\"error\":{\"code\":-32603");
    assert_false(contains(buffer_string(&out), "\"result\""));
    json_decref(id);
    buffer_release(&out);
}

static void any_bytes_become_a_string(void **state) {
    (void)state;
    json_t *value = json_text("caf\xE9 é");
    assert_string_equal(json_string_value(value), "caf\uFFFD é");
    json_decref(value);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_jansson_refuses_is_repaired),
        cmocka_unit_test(messages_are_told_apart),
        cmocka_unit_test(a_result_that_cannot_be_encoded_is_still_answered),
        cmocka_unit_test(any_bytes_become_a_string),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
