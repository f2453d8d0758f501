/* What arrives from the editor and from workers. */
#include "protocol/capabilities.h"
#include "protocol/frame.h"
#include "protocol/markdown.h"
#include "protocol/rpc.h"
#include "protocol/shapes.h"
#include "server/workers/wire.h"
#include "support/uri.h"
#include "tests/fuzz/fuzz.h"

static bool same_bytes(struct text a, struct text b) {
    return a.length == b.length && memcmp(a.bytes, b.bytes, a.length) == 0;
}

/* Whatever the body, its reply must be written. */
static void reply_to(struct text body, struct buffer *replies) {
    struct rpc_message message;
    rpc_read(body, &message);
    capabilities_read(json_object_get(message.params, "capabilities"));
    size_t before = replies->length;
    rpc_write_error(replies, message.id, RPC_INVALID_REQUEST, message.cause);
    assert(replies->length > before);
    rpc_release(&message);
}

static const char *replies_in_steps(struct arena *arena, struct text input, size_t step) {
    struct frame_reader reader = {0};
    struct buffer replies = {0};
    for (size_t at = 0; at < input.length; at += step) {
        frame_reader_add(&reader, input.bytes + at, input.length - at < step ? input.length - at : step);
        for (struct text body; frame_reader_next(&reader, &body);) reply_to(body, &replies);
    }
    if (reader.error) buffer_add_string(&replies, reader.error);
    frame_reader_release(&reader);
    return buffer_finish(&replies, arena);
}

void fuzz_frames(struct arena *arena, struct text input) {
    const char *whole = replies_in_steps(arena, input, input.length);
    const char *split = replies_in_steps(arena, input, 1 + input.length % 23);
    assert(equals(whole, split));
    struct buffer reply = {0};
    reply_to(input, &reply);
    buffer_release(&reply);
}

void fuzz_uris(struct arena *arena, struct text input) {
    const char *path = uri_to_path(arena, arena_copy(arena, input.bytes, input.length));
    if (!path) return;
    const char *again = uri_to_path(arena, uri_from_path(arena, path));
    assert(path[0] == '/' && again && equals(path, again));
}

static void check_positions(const struct source *source, enum position_encoding encoding) {
    struct source fresh = {0};
    source_replace(&fresh, 0, 0, source_text(source));
    for (size_t offset = 0; offset <= source->text.length; offset += 1 + source->text.length / 16) {
        struct position position = source_position(source, encoding, offset);
        size_t back = source_offset(&fresh, encoding, position);
        assert(back <= offset && offset - back < 4);
        assert(position.line == source_position(&fresh, encoding, offset).line);
    }
    source_release(&fresh);
}

/* A byte that is carried through a change must be the same byte, and must find its way back. */
static void check_history(const struct history *history, uint64_t time, struct text before, struct text after) {
    for (size_t offset = 0; offset < before.length; offset += 1 + before.length / 64) {
        struct extent extent = {offset, offset + 1};
        if (!history_carry(history, time - 1, time, &extent)) continue;
        assert(extent.end <= after.length && after.bytes[extent.begin] == before.bytes[offset]);
        bool returns = history_carry(history, time, time - 1, &extent);
        assert(returns && extent.begin == offset);
    }
}

/* Four bytes give a range and the rest is text, since few mutations of JSON would still be JSON. */
static json_t *change_from(struct text part) {
    const unsigned char *at = (const unsigned char *)part.bytes;
    if (part.length < 4 || at[0] == '*')
        return json_pack("{so}", "text", json_stringn_nocheck(part.bytes, part.length));
    return json_pack("{so s{s{si si} s{si si}}}", "text", json_stringn_nocheck(part.bytes + 4, part.length - 4),
                     "range", "start", "line", at[0] % 16, "character", at[1] % 16, "end", "line", at[2] % 16,
                     "character", at[3] % 16);
}

void fuzz_edits(struct arena *arena, struct text input) {
    enum position_encoding encoding = input.length % 2 ? ENCODING_UTF8 : ENCODING_UTF16;
    struct source source = {0};
    struct history history = {0};
    for (uint64_t time = 1; input.length > 0 && time < 32; time++) {
        struct text part = next_part(&input), before = source_text(&source);
        before.bytes = arena_copy(arena, before.bytes, before.length);
        json_error_t error;
        json_t *change = part.length && *part.bytes == '{' ? json_parse_leniently(part, &error) : change_from(part);
        if (apply_content_change(&source, &history, time, encoding, change))
            assert(same_bytes(before, source_text(&source)));
        check_positions(&source, encoding);
        check_history(&history, time, before, source_text(&source));
        json_decref(change);
    }
    history_release(&history);
    source_release(&source);
}

/* Whatever is accepted must be written again at the same size at most, and be accepted again. */
static struct text payload_of(struct arena *arena, struct buffer *message, size_t most) {
    size_t length = message->length - sizeof(struct wire_header);
    assert(length <= most);
    return (struct text){buffer_finish(message, arena) + sizeof(struct wire_header), length};
}

static void use_report(const struct report *report) {
    struct buffer text = {0};
    array_each (finding, &report->findings) buffer_add_string(&text, report->files.items[finding->span.file]);
    array_each (hover, &report->hovers) markdown_to_plain_text(&text, report->hover_texts.items[hover->text]);
    array_each (call, &report->graph.calls) buffer_add_string(&text, report->graph.functions.items[call->callee].name);
    buffer_release(&text);
}

void fuzz_worker_messages(struct arena *arena, struct text input) {
    struct buffer message = {0};
    struct job job;
    if (wire_read_job(arena, input, &job)) {
        wire_write_job(&message, &job);
        bool is_accepted = wire_read_job(arena, payload_of(arena, &message, input.length), &job);
        assert(is_accepted);
    }
    struct report *report = wire_read_report(input);
    if (!report) return;
    use_report(report);
    wire_write_report(&message, report);
    report_free(report);
    report = wire_read_report(payload_of(arena, &message, input.length));
    assert(report);
    report_free(report);
}
