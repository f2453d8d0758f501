#include "analysis/parse/chevrons.h"

#include "analysis/sources.h"

/* Past three of these brackets with only spaces between them; 0 if they are not here. */
static uint32_t chevron_end(struct text text, uint32_t at, char bracket) {
    for (int count = 0; count < 3; count++, at++) {
        while (count > 0 && byte_at(text, at) == ' ') at++;
        if (byte_at(text, at) != bracket) return 0;
    }
    return at;
}

static void close_up(char *bytes, uint32_t begin, uint32_t end, char bracket) {
    memset(bytes + begin, ' ', end - begin);
    memset(bytes + begin, bracket, 3);
}

void join_chevrons(char *bytes, size_t length) {
    struct text text = {bytes, length};
    if (!text_contains(text, "<< <") && !text_contains(text, "< <<") && !text_contains(text, ">> >") &&
        !text_contains(text, "> >>"))
        return;
    bool is_in_launch = false;
    for (uint32_t at = skip_blanks(text, 0), previous = at; at < length;
         previous = at, at = skip_blanks(text, skip_token(text, at))) {
        uint32_t end = chevron_end(text, at, is_in_launch ? '>' : '<');
        bool is_chevron = end && (is_in_launch ? byte_at(text, skip_blanks(text, end)) == '('
                                               : !word_is_at(text, previous, "operator"));
        if (is_chevron) close_up(bytes, at, end, bytes[at]);
        is_in_launch = is_chevron ? !is_in_launch : is_in_launch && bytes[at] != ';';
    }
}
