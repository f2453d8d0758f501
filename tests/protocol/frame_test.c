#include "protocol/frame.h"
#include "tests/harness/testing.h"

static void add_and_collect(struct frame_reader *reader, const char *bytes, size_t length, struct buffer *bodies) {
    frame_reader_add(reader, bytes, length);
    for (struct text body; frame_reader_next(reader, &body);)
        buffer_format(bodies, "<%.*s>", (int)body.length, body.bytes);
}

static void frames_may_be_split_anywhere(void **state) {
    (void)state;
    struct text stream =
        TEXT("Content-Length: 4\r\n\r\n\r\n\r\n"
             "content-type: application/vscode-jsonrpc; charset=utf8\r\nCONTENT-LENGTH:2 \r\nX: y\r\n\r\né"
             "Content-Length: 0\r\n\r\n"
             "\r\nContent-Length: 001\n\nz");
    for (size_t first = 0; first <= stream.length; first++) {
        for (size_t second = first; second <= stream.length; second++) {
            struct frame_reader reader = {0};
            struct buffer bodies = {0};
            add_and_collect(&reader, stream.bytes, first, &bodies);
            add_and_collect(&reader, stream.bytes + first, second - first, &bodies);
            add_and_collect(&reader, stream.bytes + second, stream.length - second, &bodies);
            assert_string_equal(buffer_string(&bodies), "<\r\n\r\n><é><><z>");
            assert_null(reader.error);
            buffer_release(&bodies);
            frame_reader_release(&reader);
        }
    }
}

static const char *error_for(struct text stream) {
    struct frame_reader reader = {0};
    frame_reader_add(&reader, stream.bytes, stream.length);
    assert_false(frame_reader_next(&reader, &(struct text){0}));
    const char *error = reader.error;
    frame_reader_release(&reader);
    return error;
}

static void an_unusable_length_loses_the_stream(void **state) {
    (void)state;
    assert_contains(error_for(TEXT("Content-Type: x\r\n\r\n{}")), "no Content-Length");
    assert_contains(error_for(TEXT("Content-Length: -2\r\n\r\n{}")), "not a number");
    assert_contains(error_for(TEXT("Content-Length: 2x\r\n\r\n{}")), "not a number");
    assert_contains(error_for(TEXT("Content-Length: 2\0\r\n\r\n{}")), "not a number");
    assert_contains(error_for(TEXT("Content-Length:\r\n\r\n{}")), "not a number");
    assert_contains(error_for(TEXT("Content-Length: 2\r\nContent-Length: 1\r\n\r\n{}")), "two values");
    assert_contains(error_for(TEXT("Content-Length: 18446744073709551618\r\n\r\n{}")), "limit");
}

static void limits_are_exact(void **state) {
    (void)state;
    assert_null(error_for(TEXT("Content-Length: 134217728\r\n\r\n")));
    assert_contains(error_for(TEXT("Content-Length: 134217729\r\n")), "128 MiB");
    static char endless[FRAME_HEADER_LIMIT];
    memset(endless, 'x', sizeof endless);
    assert_null(error_for((struct text){endless, sizeof endless - 1}));
    assert_contains(error_for((struct text){endless, sizeof endless}), "64 KiB");
}

static void the_length_counts_bytes(void **state) {
    (void)state;
    struct buffer out = {0};
    frame_write(&out, TEXT("\"😀\""));
    assert_string_equal(buffer_string(&out), "Content-Length: 6\r\n\r\n\"😀\"");
    buffer_release(&out);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_may_be_split_anywhere),
        cmocka_unit_test(an_unusable_length_loses_the_stream),
        cmocka_unit_test(limits_are_exact),
        cmocka_unit_test(the_length_counts_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
