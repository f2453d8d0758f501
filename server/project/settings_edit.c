#include "server/project/settings_edit.h"

#include "protocol/json.h"
#include "server/project/jsonc.h"
#include "support/lexer.h"

static const char *as_json_string(struct arena *arena, const char *string) {
    json_t *value = json_text(string);
    struct buffer text = {0};
    json_write(&text, value);
    json_decref(value);
    return buffer_finish(&text, arena);
}

/* The item goes at the front, where it parts no comment from what that is about. The reader is at the bracket. */
static struct settings_edit insert_first(struct arena *arena, struct text json, const struct jsonc_reader *reader,
                                         const char *item) {
    uint32_t inside = (uint32_t)(reader->at - json.bytes) + 1, first = skip_blanks(json, inside);
    bool is_empty = byte_at(json, first) == ']' || byte_at(json, first) == '}';
    uint32_t end = line_end(json, inside), rest = inside;
    while (byte_at(json, rest) == ' ' || byte_at(json, rest) == '\t') rest++;
    bool has_line_each = rest == end || (byte_at(json, rest) == '/' && byte_at(json, rest + 1) == '/');
    if (!has_line_each)
        return (struct settings_edit){inside, inside, arena_format(arena, "%s%s", item, is_empty ? "" : ", ")};
    uint32_t start = line_start(json, first), indent = 0;
    while (byte_at(json, start + indent) == ' ' || byte_at(json, start + indent) == '\t') indent++;
    return (struct settings_edit){end, end,
                                  arena_format(arena, "%s%.*s%s%s%s", line_break_of(json), (int)indent,
                                               json.bytes + start, is_empty ? "  " : "", item, is_empty ? "" : ",")};
}

struct settings_edit settings_add_flag(struct arena *arena, struct text json, const char *flag) {
    const char *item = as_json_string(arena, flag), *member = arena_format(arena, "\"extraFlags\": [%s]", item);
    const char *line_break = line_break_of(json);
    struct problem_log log = {.arena = arena};
    struct jsonc_reader reader = jsonc_open(json, &log);
    if (jsonc_at_end(&reader) && !reader.failed) {
        bool ends_line = !json.length || json.bytes[json.length - 1] == '\n';
        return (struct settings_edit){json.length, json.length,
                                      arena_format(arena, "%s{%s  %s%s}%s", ends_line ? "" : line_break, line_break,
                                                   member, line_break, line_break)};
    }
    if (jsonc_peek(&reader) != JSONC_OBJECT) return (struct settings_edit){0};
    struct jsonc_reader object = reader;
    if (!jsonc_find_member(&reader, "extraFlags"))
        return reader.failed ? (struct settings_edit){0} : insert_first(arena, json, &object, member);
    if (jsonc_peek(&reader) == JSONC_ARRAY) return insert_first(arena, json, &reader, item);
    size_t begin = (size_t)(reader.at - json.bytes);
    jsonc_skip(&reader);
    size_t end = (size_t)(reader.at - json.bytes);
    struct text value = text_slice(json, (uint32_t)begin, (uint32_t)end);
    bool is_unset = text_is(value, "null") || text_is(value, "\"\"");
    return (struct settings_edit){begin, end, is_unset ? arena_format(arena, "[%s]", item) : NULL};
}
