#include "analysis/report/markdown.h"

#include "support/uri.h"

#include <string.h>

enum { LONGEST_NAME_SHOWN = 80 };

/* Inside a code span only a backtick or a line break can end it. */
const char *as_code(struct arena *arena, const char *name) {
    size_t length = strnlen(name, LONGEST_NAME_SHOWN);
    while (length && (name[length] & 0xC0) == 0x80) length--;
    char *span = arena_format(arena, "`%.*s%s`", (int)length, name, name[length] ? "…" : "");
    for (char *byte = span + 1; byte[1]; byte++)
        if (*byte == '`' || (unsigned char)*byte < ' ') *byte = '\'';
    return span;
}

const char *link_to(struct arena *arena, const char *label, const char *path, unsigned line) {
    return arena_format(arena, "[%s](%s#L%u)", label, uri_from_path(arena, path), line);
}
