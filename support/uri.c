#include "support/uri.h"

#include "support/buffer.h"
#include "support/path.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char *after_prefix(const char *string, const char *prefix) {
    return strncasecmp(string, prefix, strlen(prefix)) == 0 ? string + strlen(prefix) : NULL;
}

/* Returns the path of a local file's URI, still escaped, or NULL for any other URI. */
static const char *local_path(const char *uri) {
    const char *path = after_prefix(uri, "file://localhost");
    if (!path) path = after_prefix(uri, "file://");
    if (!path) path = after_prefix(uri, "file:");
    return path && *path == '/' ? path : NULL;
}

/* A `#` or `?` stays in the path: a file's URI has no use for a fragment, and some clients leave them unescaped. */
char *uri_to_path(struct arena *arena, const char *uri) {
    const char *at = local_path(uri);
    if (!at) return NULL;
    char *path = arena_alloc(arena, strlen(at) + 1);
    for (char *out = path; *at; out++) {
        if (*at != '%') {
            *out = *at++;
            continue;
        }
        if (!isxdigit((unsigned char)at[1]) || !isxdigit((unsigned char)at[2])) return NULL;
        *out = (char)strtol((char[]){at[1], at[2], '\0'}, NULL, 16);
        if (*out == '\0') return NULL;
        at += 3;
    }
    return path_resolve(arena, "/", path);
}

char *uri_from_path(struct arena *arena, const char *path) {
    struct buffer uri = {0};
    buffer_add_string(&uri, "file://");
    for (const char *at = path; *at; at++) {
        unsigned char byte = (unsigned char)*at;
        if (byte < 0x80 && (isalnum(byte) || strchr("/-._~", byte))) {
            buffer_add_byte(&uri, *at);
        } else {
            buffer_format(&uri, "%%%02X", byte);
        }
    }
    return buffer_finish(&uri, arena);
}
