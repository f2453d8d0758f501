#include "protocol/shapes.h"

#include "protocol/frame.h"

static bool read_coordinate(const json_t *position, const char *name, uint32_t *coordinate) {
    json_int_t number = 0;
    if (!json_whole_number(json_object_get(position, name), &number) || number < 0) return false;
    *coordinate = number > UINT32_MAX ? UINT32_MAX : (uint32_t)number;
    return true;
}

bool read_position(const struct source *source, enum position_encoding encoding, const json_t *value, size_t *offset) {
    struct position position;
    if (!read_coordinate(value, "line", &position.line) || !read_coordinate(value, "character", &position.character))
        return false;
    *offset = source_offset(source, encoding, position);
    return true;
}

bool read_range(const struct source *source, enum position_encoding encoding, const json_t *value,
                struct extent *extent) {
    return read_position(source, encoding, json_object_get(value, "start"), &extent->begin) &&
           read_position(source, encoding, json_object_get(value, "end"), &extent->end) && extent->begin <= extent->end;
}

json_t *position_json(const struct source *source, enum position_encoding encoding, size_t offset) {
    struct position position = source_position(source, encoding, offset);
    return json_pack("{sI sI}", "line", (json_int_t)position.line, "character", (json_int_t)position.character);
}

json_t *range_json(const struct source *source, enum position_encoding encoding, struct extent extent) {
    return json_pack("{so so}", "start", position_json(source, encoding, extent.begin), "end",
                     position_json(source, encoding, extent.end > extent.begin ? extent.end : extent.begin));
}

const char *apply_content_change(struct source *source, struct history *history, uint64_t time,
                                 enum position_encoding encoding, const json_t *change) {
    const json_t *text = json_object_get(change, "text"), *range = json_object_get(change, "range");
    if (!json_is_string(text)) return "an edit has no text";
    struct extent extent = {0, source->text.length};
    if (range && !json_is_null(range) && !read_range(source, encoding, range, &extent))
        return "an edit's range is malformed, or ends before it starts";
    struct text before = {source_text(source).bytes + extent.begin, extent.end - extent.begin};
    struct text after = {json_string_value(text), json_string_length(text)};
    if (source->text.length - before.length + after.length > FRAME_BODY_LIMIT)
        return "an edit makes the text larger than 128 MiB";
    history_record(history, time, extent.begin, before, after);
    source_replace(source, extent.begin, extent.end, after);
    return NULL;
}
