#include "analysis/sources/explicit_instantiations.h"

bool next_explicit_instantiation(struct text text, struct explicit_instantiation *statement) {
    uint32_t length = (uint32_t)text.length;
    for (uint32_t at = statement->begin, next; (at = find_word(text, at, length, "template")) < length; at = next) {
        char before = byte_at(text, at - 1);
        next = next_token(text, at);
        if (byte_at(text, next) == '<' || (before && strchr(".:>", before))) continue;
        *statement = (struct explicit_instantiation){
            next, next, at >= strlen("extern ") && word_is_at(text, at - (uint32_t)strlen("extern "), "extern")};
        while (statement->end < length && !strchr(";(", text.bytes[statement->end])) statement->end++;
        return true;
    }
    return false;
}
