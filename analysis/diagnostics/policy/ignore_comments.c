#include "analysis/diagnostics/policy/ignore_comments.h"

#include "support/lexer.h"

static const char marker[] = "xspaced:";

struct scanner {
    struct arena *arena;
    struct comment_scan scan;
};

/* Returns the end of `word` if it stands here, and otherwise 0. */
static uint32_t after(struct text text, uint32_t at, const char *word) {
    size_t length = strlen(word);
    return at + length <= text.length && memcmp(text.bytes + at, word, length) == 0 ? at + (uint32_t)length : 0;
}

static uint32_t skip_any(struct text text, uint32_t at, const char *bytes) {
    while (byte_at(text, at) && strchr(bytes, byte_at(text, at))) at++;
    return at;
}

static void read_names(struct arena *arena, struct text text, uint32_t at, struct ignore_comment *comment) {
    while (at) {
        uint32_t begin = skip_any(text, at, " \t");
        at = identifier_end(text, begin);
        while (byte_at(text, at) == '-' && is_identifier_byte(byte_at(text, at + 1))) at = identifier_end(text, at + 1);
        if (at == begin) return;
        array_push(arena, &comment->names,
                   (struct ignored_name){arena_copy(arena, text.bytes + begin, at - begin), begin, at, false});
        at = after(text, skip_any(text, at, " \t"), ",");
    }
}

static bool read_comment(struct scanner *scanner, uint32_t begin, uint32_t end) {
    struct text text = text_slice(scanner->scan.text, 0, end);
    uint32_t at = after(text, skip_any(text, begin, "/*! \t\r\n"), marker);
    if (at) at = after(text, skip_any(text, at, " \t"), "ignore");
    if (!at || is_identifier_byte(byte_at(text, at)) || byte_at(text, at) == '-') return false;
    struct ignore_comment comment = {.begin = begin, .end = end};
    read_names(scanner->arena, text, at, &comment);
    array_push(scanner->arena, &scanner->scan.comments, comment);
    return true;
}

static void read_line_comment(struct scanner *scanner, uint32_t begin, uint32_t end) {
    if (read_comment(scanner, begin, end)) return;
    /* On a line without code, a second `//` is prose or code that was commented out. */
    if (!array_last(&scanner->scan.lines)->has_code) return;
    for (uint32_t at = begin + 2; at < end; at++)
        if (after(scanner->scan.text, at, " //") && read_comment(scanner, at + 1, end)) return;
}

static void start_line(struct scanner *scanner, uint32_t begin, bool is_continued) {
    array_push(scanner->arena, &scanner->scan.lines,
               (struct scanned_line){.begin = begin, .is_continued = is_continued});
}

/* A comment or a literal may span several lines. */
static void mark_lines(struct scanner *scanner, uint32_t at, struct lexeme lexeme) {
    while (at < lexeme.end) {
        struct scanned_line *line = array_last(&scanner->scan.lines);
        *(lexeme.kind == LEXEME_TOKEN ? &line->has_code : &line->has_comment) = true;
        uint32_t next = skip_line_break(scanner->scan.text, at);
        if (next > at) start_line(scanner, next, true);
        at = next > at ? next : at + 1;
    }
}

static uint32_t read_lexeme(struct scanner *scanner, uint32_t at) {
    struct lexeme lexeme = lexeme_at(scanner->scan.text, at);
    if (lexeme.kind == LEXEME_LINE_COMMENT) read_line_comment(scanner, at, lexeme.end);
    if (lexeme.kind == LEXEME_BLOCK_COMMENT) read_comment(scanner, at, lexeme.end);
    if (lexeme.kind == LEXEME_LINE_BREAK || lexeme.kind == LEXEME_SPLICE)
        start_line(scanner, lexeme.end, lexeme.kind == LEXEME_SPLICE);
    else if (lexeme.kind != LEXEME_SPACE)
        mark_lines(scanner, at, lexeme);
    return lexeme.end;
}

/* Goes backwards, so that a stack of comments is walked once. */
static void find_targets(struct comment_scan *scan) {
    uint32_t walked_from = (uint32_t)scan->lines.count, walked_to = walked_from;
    for (size_t index = scan->comments.count; index-- > 0;) {
        struct ignore_comment *comment = &scan->comments.items[index];
        uint32_t first = scanned_line_at(scan, comment->begin), line = first;
        while (line < walked_from && scan->lines.items[line].has_comment && !scan->lines.items[line].has_code) line++;
        comment->target = line == walked_from ? walked_to : line;
        walked_from = first;
        walked_to = comment->target;
    }
}

bool may_have_ignore_comments(struct text text) { return text_contains(text, marker); }

struct comment_scan scan_ignore_comments(struct arena *arena, struct text text) {
    if (!text.bytes) text.bytes = "";
    struct scanner scanner = {.arena = arena, .scan.text = text};
    uint32_t at = bom_size(text);
    start_line(&scanner, at, false);
    while (at < text.length) at = read_lexeme(&scanner, at);
    find_targets(&scanner.scan);
    return scanner.scan;
}

uint32_t scanned_line_at(const struct comment_scan *scan, uint32_t offset) {
    size_t low = 0, high = scan->lines.count;
    while (high - low > 1) {
        size_t middle = low + ((high - low) / 2);
        *(scan->lines.items[middle].begin <= offset ? &low : &high) = middle;
    }
    return (uint32_t)low;
}

size_t first_comment_for(const struct comment_scan *scan, uint32_t line) {
    size_t low = 0, high = scan->comments.count;
    while (low < high) {
        size_t middle = low + ((high - low) / 2);
        if (scan->comments.items[middle].target < line)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
