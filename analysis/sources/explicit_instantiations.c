#include "analysis/sources/explicit_instantiations.h"

/* After one of these operators, `template` only says that the member which follows is a template. */
static bool ends_member_operator(struct text text, uint32_t token) {
    char last = byte_at(text, token), first = byte_at(text, token - 1);
    return last == '.' || (first == '-' && last == '>') || (first == ':' && last == ':');
}

bool next_explicit_instantiation(struct text text, struct explicit_instantiation *statement) {
    uint32_t length = (uint32_t)text.length, previous = length;
    for (uint32_t at = skip_blanks(text, statement->begin), next; at < length; previous = at, at = next) {
        next = next_token(text, at);
        if (!word_is_at(text, at, "template") || byte_at(text, next) == '<' || ends_member_operator(text, previous))
            continue;
        *statement = (struct explicit_instantiation){next, next, word_is_at(text, previous, "extern")};
        while (statement->end < length && !strchr(";(", text.bytes[statement->end])) statement->end++;
        return true;
    }
    return false;
}
