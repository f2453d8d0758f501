#include "server/project/source_scan.h"

#include <ctype.h>

static bool is_in_name(char byte) { return isalnum((unsigned char)byte) || byte == '_'; }

static const char *after(const char *at, const char *closer) {
    const char *found = strstr(at, closer);
    return found ? found + strlen(closer) : at + strlen(at);
}

static const char *skip_quoted(const char *at) {
    char quote = *at++;
    while (*at && *at != quote && *at != '\n') at += *at == '\\' && at[1] ? 2 : 1;
    return at + (*at == quote);
}

/* `at` is the quote of R"delimiter(...)delimiter". */
static const char *skip_raw_string(const char *at) {
    enum { DELIMITER_LIMIT = 16 };
    char closer[DELIMITER_LIMIT + 3] = ")";
    size_t length = strcspn(at + 1, "(\"\n");
    if (length > DELIMITER_LIMIT || at[1 + length] != '(') return skip_quoted(at);
    memcpy(closer + 1, at + 1, length);
    closer[1 + length] = '"';
    return after(at + 1 + length, closer);
}

/* `at` follows the `#`. */
static const char *read_include(struct arena *arena, const char *at, struct source_scan *scan) {
    const char *directive = at + strspn(at, " \t");
    if (!starts_with(directive, "include")) return at;
    const char *opener = directive + strlen(starts_with(directive, "include_next") ? "include_next" : "include");
    opener += strspn(opener, " \t");
    if (*opener != '"' && *opener != '<') return at;
    size_t length = strcspn(opener + 1, "\">\n");
    const char *closer = opener + 1 + length;
    if (*closer != '"' && *closer != '>') return at;
    array_push(arena, &scan->includes, (struct include){arena_copy(arena, opener + 1, length), *opener == '"'});
    return closer + 1;
}

static bool is_gpu_specifier(const char *name, size_t length) {
    static const char *const specifiers[] = {"__global__", "__device__", "__shared__", "__constant__", "__managed__"};
    for (size_t index = 0; name[0] == '_' && index < COUNT_OF(specifiers); index++)
        if (length == strlen(specifiers[index]) && starts_with(name, specifiers[index])) return true;
    return false;
}

/* Reads a name or number, and with it a raw string that it is the prefix of. */
static const char *read_name(const char *at, bool *is_gpu_code) {
    const char *name = at;
    bool is_number = isdigit((unsigned char)*at);
    while (is_in_name(*at) || (is_number && *at == '\'')) at++;
    *is_gpu_code = is_gpu_specifier(name, (size_t)(at - name));
    if (starts_with(name, "operator<<")) return name + strlen("operator<<");
    return *at == '"' && at[-1] == 'R' ? skip_raw_string(at) : at;
}

/* Skips a comment, a token, or a line break that a backslash continues. */
static const char *read_token(const char *at, bool *is_gpu_code) {
    if (is_in_name(*at)) return read_name(at, is_gpu_code);
    if (*at == '"' || *at == '\'') return skip_quoted(at);
    if (*at == '/' && at[1] == '/') return at + strcspn(at, "\n");
    if (*at == '/' && at[1] == '*') return after(at + 2, "*/");
    if (*at == '\\') return at + 1 + (starts_with(at + 1, "\r\n") ? 2 : at[1] == '\n');
    if (*at != '<') return at + 1;
    size_t chevrons = strspn(at, "<");
    *is_gpu_code = chevrons == 3;
    return at + chevrons;
}

static bool includes_only_hip(const struct source_scan *scan) {
    bool hip = false, cuda = false;
    array_each (include, &scan->includes) {
        hip |= starts_with(include->name, "hip/") || starts_with(include->name, "hipcub/") ||
               starts_with(include->name, "rocprim/");
        cuda |= starts_with(include->name, "cuda");
    }
    return hip && !cuda;
}

struct source_scan source_scan(struct arena *arena, struct text text) {
    struct source_scan scan = {0};
    bool in_directive = false;
    for (const char *at = text.bytes; *at;) {
        bool is_gpu_code = false;
        if (*at == '\n') in_directive = false;
        if (*at == '#' && !in_directive) {
            in_directive = true;
            at = read_include(arena, at + 1, &scan);
        } else {
            at = read_token(at, &is_gpu_code);
        }
        scan.has_gpu_code |= is_gpu_code && !in_directive;
    }
    scan.looks_like_hip = includes_only_hip(&scan);
    return scan;
}
