#include "protocol/markdown.h"

#include "support/text.h"

#include <ctype.h>

/* Finds the next run of exactly `size` backticks, or returns NULL. */
static const char *closing_run(const char *at, size_t size) {
    while ((at = strchr(at, '`'))) {
        size_t run = strspn(at, "`");
        if (run == size) return at;
        at += run;
    }
    return NULL;
}

/* Adds the code span or fenced block that opens here, and gives what follows it. */
static const char *add_code(struct buffer *out, const char *opening) {
    size_t size = strspn(opening, "`");
    const char *begin = opening + size, *closing = closing_run(begin, size), *end = closing;
    if (!closing) {
        buffer_add(out, opening, size);
        return begin;
    }
    if (size >= 3 && end[-1] == '\n') {
        begin += strcspn(begin, "\n") + 1;
        if (end > begin) end--;
    } else if (end - begin > 2 && *begin == ' ' && end[-1] == ' ') {
        begin++;
        end--;
    }
    buffer_add(out, begin, (size_t)(end - begin));
    return closing + size;
}

void markdown_to_plain_text(struct buffer *out, const char *markdown) {
    for (const char *at = markdown; *at;) {
        if (*at == '`') {
            at = add_code(out, at);
        } else if (starts_with(at, "[`")) { /* Of a link, only the label stays. */
            at = add_code(out, at + 1);
            if (starts_with(at, "](") && strchr(at, ')')) at = strchr(at, ')') + 1;
        } else if (starts_with(at, "**") || starts_with(at, "  \n")) {
            at += 2;
        } else {
            if (*at == '\\' && (ispunct((unsigned char)at[1]) || at[1] == '\n')) at++;
            buffer_add_byte(out, *at++);
        }
    }
}
