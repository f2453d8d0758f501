#include "protocol/source.h"

#include "support/array.h"
#include "support/utf8.h"

#include <stdlib.h>

/* Returns the index of the line that holds the offset, counting from 0. */
static size_t line_of(const struct source *source, size_t offset) {
    return count_offsets_up_to(source->line_starts, source->break_count, offset);
}

static size_t line_start(const struct source *source, size_t line) { return line ? source->line_starts[line - 1] : 0; }

/* Returns the offset of the line's break, or the end of the text. */
static size_t line_end(const struct source *source, size_t line) {
    if (line == source->break_count) return source->text.length;
    size_t end = source->line_starts[line] - 1;
    bool is_crlf = end > 0 && source->text.bytes[end] == '\n' && source->text.bytes[end - 1] == '\r';
    return is_crlf ? end - 1 : end;
}

/* Counts the lines that start from `first` to `last`, and stores their offsets unless `starts` is NULL. */
static size_t find_line_starts(const char *bytes, size_t first, size_t last, uint32_t *starts) {
    size_t count = 0;
    for (size_t at = first; at <= last; at++) {
        if (bytes[at - 1] != '\n' && (bytes[at - 1] != '\r' || bytes[at] == '\n')) continue;
        if (starts) starts[count] = (uint32_t)at;
        count++;
    }
    return count;
}

static void replace_bytes(struct buffer *text, size_t begin, size_t end, struct text replacement) {
    size_t tail = text->length - end;
    buffer_reserve(text, replacement.length > end - begin ? replacement.length - (end - begin) : 0);
    memmove(text->bytes + begin + replacement.length, text->bytes + end, tail);
    if (replacement.length) memcpy(text->bytes + begin, replacement.bytes, replacement.length);
    buffer_set_length(text, begin + replacement.length + tail);
}

/* Whether a line starts at an offset depends on the bytes on both sides of it, since an edit can join a CR to an LF
 * or part them. So the starts from the edit's first offset to its last are found anew, and the later ones move. */
void source_replace(struct source *source, size_t begin, size_t end, struct text replacement) {
    size_t first = begin ? begin : 1, last = begin + replacement.length;
    size_t kept = line_of(source, first - 1), first_moved = line_of(source, end);
    size_t moved = source->break_count - first_moved;
    replace_bytes(&source->text, begin, end, replacement);

    size_t found = find_line_starts(source->text.bytes, first, last, NULL);
    source->break_count = kept + found + moved;
    if (!source->line_starts || source->break_count > source->break_capacity) {
        source->break_capacity = source->break_count + source->break_count / 2;
        source->line_starts = must_realloc(source->line_starts, source->break_capacity * sizeof(uint32_t));
    }
    uint32_t *later = source->line_starts + kept + found;
    memmove(later, source->line_starts + first_moved, moved * sizeof(uint32_t));
    for (size_t index = 0; index < moved; index++) later[index] = (uint32_t)(later[index] - end + last);
    find_line_starts(source->text.bytes, first, last, source->line_starts + kept);
}

void source_release(struct source *source) {
    buffer_release(&source->text);
    free(source->line_starts);
    *source = (struct source){0};
}

struct stop {
    size_t offset, character;
};

static size_t least(size_t one, size_t other) { return one < other ? one : other; }

/* Goes along a line by whole characters, for as long as neither coordinate passes the limit's. */
static struct stop walk(const struct source *source, enum position_encoding encoding, size_t line, struct stop limit) {
    struct stop stop = {line_start(source, line), 0};
    for (size_t end = line_end(source, line); stop.offset < end;) {
        size_t room = least(least(end, limit.offset) - stop.offset, limit.character - stop.character);
        size_t ascii = ascii_length(source->text.bytes + stop.offset, room);
        stop = (struct stop){stop.offset + ascii, stop.character + ascii};
        if (ascii == room) break;
        size_t size = utf8_character_size(source->text.bytes + stop.offset, end - stop.offset);
        if (size == 0) size = 1;
        size_t width = encoding == ENCODING_UTF8 ? size : 1 + (size_t)(size == 4);
        if (stop.offset + size > limit.offset || stop.character + width > limit.character) break;
        stop = (struct stop){stop.offset + size, stop.character + width};
    }
    return stop;
}

size_t source_offset(const struct source *source, enum position_encoding encoding, struct position position) {
    if (position.line > source->break_count) return source->text.length;
    return walk(source, encoding, position.line, (struct stop){SIZE_MAX, position.character}).offset;
}

struct position source_position(const struct source *source, enum position_encoding encoding, size_t offset) {
    size_t line = line_of(source, offset);
    struct stop stop = walk(source, encoding, line, (struct stop){offset, SIZE_MAX});
    return (struct position){(uint32_t)line, (uint32_t)stop.character};
}

struct text source_line(const struct source *source, uint32_t line) {
    struct text text = source_text(source);
    if (line > source->break_count) return (struct text){text.bytes + text.length, 0};
    return (struct text){text.bytes + line_start(source, line), line_end(source, line) - line_start(source, line)};
}
