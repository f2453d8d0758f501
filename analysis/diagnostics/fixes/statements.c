/* The bounds of a statement, as its tokens show them. */
#include "analysis/diagnostics/fixes/editing.h"

#include "support/directive.h"

/* Skips what comes before a statement and is no part of it, or else one token. Sets whether it was the former. */
static uint32_t skip_head(struct text text, uint32_t at, bool *is_head) {
    *is_head = true;
    if (word_is_at(text, at, "if") || word_is_at(text, at, "for") || word_is_at(text, at, "while")) {
        uint32_t open = next_token(text, at);
        return skip_brackets(text, word_is_at(text, open, "constexpr") ? next_token(text, open) : open);
    }
    if (word_is_at(text, at, "case") || word_is_at(text, at, "default")) {
        while (at < text.length && (text.bytes[at] != ':' || byte_at(text, at + 1) == ':'))
            at = next_token(text, at + (text.bytes[at] == ':'));
        return at + 1;
    }
    *is_head = strchr("#;{}", text.bytes[at]) || word_is_at(text, at, "else");
    return skip_token_or_directive(text, at);
}

uint32_t statement_start(struct arena *arena, struct statement_heads *heads, struct text text, struct place body,
                         uint32_t offset) {
    if (heads->read_to < body.begin) heads->read_to = body.begin;
    while (heads->read_to < offset && heads->read_to < text.length) {
        bool is_head = false;
        uint32_t end = skip_head(text, heads->read_to, &is_head);
        if (is_head) array_push(arena, &heads->ends, end);
        heads->read_to = skip_blanks(text, end);
    }
    size_t count = count_offsets_up_to(heads->ends.items, heads->ends.count, offset);
    return count ? skip_blanks(text, heads->ends.items[count - 1]) : offset;
}

uint32_t expression_end(struct text text, uint32_t at) {
    while (at < text.length && !strchr(";)}#", text.bytes[at]))
        at = strchr("([{", text.bytes[at]) ? skip_blanks(text, skip_brackets(text, at)) : next_token(text, at);
    return at;
}

struct place throw_expression(const struct model *model, struct place keyword) {
    struct text text = text_at(model, keyword);
    if (word_is_at(text, keyword.begin, "throw")) keyword.end = expression_end(text, keyword.begin);
    return keyword;
}
