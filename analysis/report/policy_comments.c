#include "analysis/report/policy_comments.h"

#include <ctype.h>

static const char marker[] = "xspaced:";
enum { LONGEST_RAW_DELIMITER = 16 };

struct lexer {
    struct arena *arena;
    struct comment_scan scan;
    const char *at, *end;
};

static uint32_t offset_of(const struct lexer *lexer, const char *at) { return (uint32_t)(at - lexer->scan.text.bytes); }

static bool is_word_byte(char byte) { return isalnum((unsigned char)byte) || byte == '_' || (byte & 0x80); }

/* The end of `word` if it stands at `at`, else NULL. */
static const char *after(const char *at, const char *end, const char *word) {
    size_t length = strlen(word);
    return (size_t)(end - at) >= length && memcmp(at, word, length) == 0 ? at + length : NULL;
}

static const char *skip_any(const char *at, const char *end, const char *bytes) {
    while (at < end && *at && strchr(bytes, *at)) at++;
    return at;
}

static const char *after_line_break(const char *at, const char *end) {
    if (at == end || (*at != '\n' && *at != '\r')) return NULL;
    return after(at, end, "\r\n") ? at + 2 : at + 1;
}

static const char *after_splice(const char *at, const char *end) {
    return *at == '\\' ? after_line_break(skip_any(at + 1, end, " \t"), end) : NULL;
}

static const char *after_next(const char *at, const char *end, const char *closer) {
    const char *found = memmem(at, (size_t)(end - at), closer, strlen(closer));
    return found ? found + strlen(closer) : end;
}

static const char *line_comment_end(const char *at, const char *end) {
    while (at < end && !after_line_break(at, end)) {
        const char *spliced = after_splice(at, end);
        at = spliced ? spliced : at + 1;
    }
    return at;
}

/* A literal that is still being typed ends with its line. */
static const char *literal_end(const char *at, const char *end) {
    char quote = *at++;
    while (at < end && *at != quote && !after_line_break(at, end)) {
        const char *spliced = after_splice(at, end);
        at = spliced ? spliced : at + (*at == '\\' && at + 1 < end ? 2 : 1);
    }
    return at < end && *at == quote ? at + 1 : at;
}

static const char *raw_string_end(struct lexer *lexer, const char *quote) {
    const char *open = quote + 1;
    while (open < lexer->end && open - quote <= LONGEST_RAW_DELIMITER && *open != '(' && isgraph((unsigned char)*open))
        open++;
    if (!after(open, lexer->end, "(")) return literal_end(quote, lexer->end);
    return after_next(open, lexer->end, arena_format(lexer->arena, ")%.*s\"", (int)(open - quote - 1), quote + 1));
}

/* An identifier, a number with its digit separators, or a raw string with its prefix. */
static const char *word_end(struct lexer *lexer) {
    static const char *const raw_prefixes[] = {"R\"", "LR\"", "uR\"", "UR\"", "u8R\""};
    const char *at = lexer->at, *end = lexer->end;
    bool is_number = isdigit((unsigned char)*at);
    while (at < end && (is_word_byte(*at) || (is_number && (*at == '\'' || *at == '.')))) at++;
    if (after(at, end, "\""))
        for (size_t index = 0; index < COUNT_OF(raw_prefixes); index++)
            if (after(lexer->at, end, raw_prefixes[index])) return raw_string_end(lexer, at);
    return at;
}

static void read_names(struct lexer *lexer, struct ignore_comment *comment, const char *at, const char *end) {
    while (at) {
        const char *begin = at = skip_any(at, end, " \t");
        while (at < end && (is_word_byte(*at) || (*at == '-' && at + 1 < end && is_word_byte(at[1])))) at++;
        if (at == begin) return;
        const char *name = arena_copy(lexer->arena, begin, (size_t)(at - begin));
        array_push(lexer->arena, &comment->names,
                   (struct ignored_name){name, offset_of(lexer, begin), offset_of(lexer, at), false});
        at = after(skip_any(at, end, " \t"), end, ",");
    }
}

static bool read_directive(struct lexer *lexer, const char *begin, const char *end) {
    const char *at = after(skip_any(begin, end, "/*! \t\r\n"), end, marker);
    if (at) at = after(skip_any(at, end, " \t"), end, "ignore");
    if (!at || (at < end && (is_word_byte(*at) || *at == '-'))) return false;
    struct ignore_comment comment = {.begin = offset_of(lexer, begin), .end = offset_of(lexer, end)};
    read_names(lexer, &comment, at, end);
    array_push(lexer->arena, &lexer->scan.comments, comment);
    return true;
}

static void read_line_comment(struct lexer *lexer, const char *end) {
    if (read_directive(lexer, lexer->at, end)) return;
    /* On a line without code, a second `//` is prose or code that was commented out. */
    if (!array_last(&lexer->scan.lines)->has_code) return;
    for (const char *at = lexer->at + 2; at < end; at++)
        if (after(at, end, " //") && read_directive(lexer, at + 1, end)) return;
}

static void start_line(struct lexer *lexer, const char *at, bool is_continued) {
    lexer->at = at;
    array_push(lexer->arena, &lexer->scan.lines,
               (struct scanned_line){.begin = offset_of(lexer, at), .is_continued = is_continued});
}

enum token_kind { TOKEN_CODE, TOKEN_COMMENT };

static void pass_token(struct lexer *lexer, const char *end, enum token_kind kind) {
    while (lexer->at < end) {
        struct scanned_line *line = array_last(&lexer->scan.lines);
        *(kind == TOKEN_CODE ? &line->has_code : &line->has_comment) = true;
        const char *next = after_line_break(lexer->at, end);
        if (next)
            start_line(lexer, next, true);
        else
            lexer->at++;
    }
}

static void read_token(struct lexer *lexer) {
    const char *at = lexer->at, *end = lexer->end;
    const char *next_line = after_line_break(at, end), *spliced = after_splice(at, end);
    if (next_line || spliced) {
        start_line(lexer, next_line ? next_line : spliced, !next_line);
    } else if (isspace((unsigned char)*at)) {
        lexer->at++;
    } else if (after(at, end, "//")) {
        end = line_comment_end(at, end);
        read_line_comment(lexer, end);
        pass_token(lexer, end, TOKEN_COMMENT);
    } else if (after(at, end, "/*")) {
        end = after_next(at + 2, end, "*/");
        read_directive(lexer, at, end);
        pass_token(lexer, end, TOKEN_COMMENT);
    } else if (*at == '"' || *at == '\'') {
        pass_token(lexer, literal_end(at, end), TOKEN_CODE);
    } else {
        pass_token(lexer, is_word_byte(*at) ? word_end(lexer) : at + 1, TOKEN_CODE);
    }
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

bool may_have_ignore_comments(struct text text) {
    return text.length > 0 && memmem(text.bytes, text.length, marker, strlen(marker)) != NULL;
}

struct comment_scan scan_ignore_comments(struct arena *arena, struct text text) {
    if (!text.bytes) text.bytes = "";
    struct lexer lexer = {.arena = arena, .scan.text = text, .end = text.bytes + text.length};
    start_line(&lexer, text_without_bom(text).bytes, false);
    while (lexer.at < lexer.end) read_token(&lexer);
    find_targets(&lexer.scan);
    return lexer.scan;
}

uint32_t scanned_line_at(const struct comment_scan *scan, uint32_t offset) {
    size_t low = 0, high = scan->lines.count;
    while (high - low > 1) {
        size_t middle = low + ((high - low) / 2);
        *(scan->lines.items[middle].begin <= offset ? &low : &high) = middle;
    }
    return (uint32_t)low;
}
