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

uint32_t statement_start(struct text text, struct place body, uint32_t offset) {
    uint32_t start = offset;
    for (uint32_t at = body.begin, end; at < offset && at < text.length; at = skip_blanks(text, end)) {
        bool is_head = false;
        end = skip_head(text, at, &is_head);
        if (end <= offset && is_head) start = skip_blanks(text, end);
    }
    return start;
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
