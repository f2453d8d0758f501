/* The headers that scripts make from templates. */
#include "server/project/scripts/cmake/targets.h"

#include "support/lexer.h"

static size_t length_of_name(const char *text) {
    size_t length = 0;
    while (text[length] && is_identifier_byte(text[length])) length++;
    return length;
}

static void substitute(struct cmake *cmake, const char *text, string_list options, struct buffer *out) {
    bool takes_braces = !has_keyword(options, "@ONLY"), escapes_quotes = has_keyword(options, "ESCAPE_QUOTES");
    while (*text && out->length <= SCRIPT_VALUE_LIMIT) {
        size_t opening = *text == '@' ? 1 : takes_braces && starts_with(text, "${") ? 2 : 0, length = 0;
        while (opening && (is_identifier_byte(text[opening + length]) ||
                           (text[opening + length] && strchr("/.+-", text[opening + length]))))
            length++;
        if (!length || text[opening + length] != (opening == 1 ? '@' : '}')) {
            size_t plain = 1 + strcspn(text + 1, "@$");
            buffer_add(out, text, plain);
            text += plain;
            continue;
        }
        for (const char *at = variable_or_empty(cmake, "%.*s", (int)length, text + opening); *at; at++) {
            if (*at == '"' && escapes_quotes) buffer_add_byte(out, '\\');
            buffer_add_byte(out, *at);
        }
        text += opening + length + 1;
    }
}

/* Turns a `#cmakedefine` or `#cmakedefine01` at `directive` into what the variable `name` asks for. */
static const char *resolve_switch(struct cmake *cmake, const char *line, const char *directive, const char *name) {
    const char *value = variable_or_empty(cmake, "%s", name), *rest = directive + length_of_name(directive);
    cmake->has_read_doubt |= equals(value, UNKNOWN);
    bool is_on = !is_false_constant(value) && !equals(value, UNKNOWN), is_numeric = rest[-1] == '1';
    if (!is_on && !is_numeric) return arena_format(cmake->arena, "/* #undef %s */", name);
    const char *number = is_on ? " 1" : " 0";
    return arena_format(cmake->arena, "%.*sdefine%.*s%s", (int)(directive - line), line, (int)strcspn(rest, "\r"), rest,
                        is_numeric ? number : "");
}

static void configure_line(struct cmake *cmake, const char *line, string_list options, struct buffer *out) {
    const char *hash = strchr(line, '#'), *directive = hash ? hash + 1 + strspn(hash + 1, " \t") : "";
    const char *keyword = arena_copy(cmake->arena, directive, length_of_name(directive));
    const char *after = directive + strlen(keyword), *name = after + strspn(after, " \t");
    bool has_name = name > after && word_is_among(keyword, "define cmakedefine cmakedefine01");
    name = arena_copy(cmake->arena, name, length_of_name(name));
    cmake->has_read_doubt = false;
    if (has_name && !equals(keyword, "define")) line = resolve_switch(cmake, line, directive, name);
    substitute(cmake, line, options, out);
    if (has_name && cmake->has_read_doubt) script_doubt_macro(cmake->run, name, cmake->command->place);
}

const char *configure_text(struct cmake *cmake, const char *text, string_list options) {
    struct buffer out = {0};
    while (*text && script_spend(cmake->run, 1 + (options.count / 4))) {
        size_t length = strcspn(text, "\n");
        configure_line(cmake, arena_copy(cmake->arena, text, length), options, &out);
        text += length;
        if (*text) buffer_add_byte(&out, *text++);
    }
    return finish_text(cmake, &out);
}

/* The copy of a header includes the original, so that a finding shows where the user can mend it. */
void copy_file(struct cmake *cmake, const char *from, const char *to) {
    const char *text = text_of_file(cmake, from);
    if (!text || equals(from, to)) return;
    bool forwards = may_be_header(to) && !map_get_string(&cmake->written, from) && !strpbrk(from, "\"\n");
    write_file(cmake, to, forwards ? arena_format(cmake->arena, "#include \"%s\"\n", from) : text);
}

static void handle_configure_file(struct cmake *cmake, string_list arguments) {
    const char *from = source_path(cmake, word_at(arguments, 0)), *to = word_at(arguments, 1);
    if (ends_with(to, "/") || equals(binary_path(cmake, to), cmake->directory->binary))
        to = arena_format(cmake->arena, "%s%s", to, strrchr(from, '/'));
    to = binary_path(cmake, to);
    const char *text = has_keyword(arguments, "COPYONLY") ? NULL : text_of_file(cmake, from);
    if (text)
        write_file(cmake, to, configure_text(cmake, text, words_from(arguments, 2)));
    else
        copy_file(cmake, from, to);
}

static const char *keyword_or(string_list arguments, const char *keyword, const char *usual) {
    return has_keyword(arguments, keyword) ? word_after(arguments, keyword) : usual;
}

/* The macros are empty, since visibility has no bearing on where code runs. */
static void handle_generate_export_header(struct cmake *cmake, string_list arguments) {
    static const char *const kinds[] = {"EXPORT", "NO_EXPORT", "DEPRECATED", "DEPRECATED_EXPORT"};
    struct arena *arena = cmake->arena;
    const char *base = keyword_or(arguments, "BASE_NAME", word_at(arguments, 0));
    struct buffer out = {0};
    for (size_t index = 0; index < COUNT_OF(kinds); index++) {
        const char *usual =
            arena_format(arena, "%s_%s", upper_case(arena, make_c_identifier(arena, base)), kinds[index]);
        buffer_format(&out, "#define %s%s\n", word_after(arguments, "PREFIX_NAME"),
                      keyword_or(arguments, arena_format(arena, "%s_MACRO_NAME", kinds[index]), usual));
    }
    const char *name =
        keyword_or(arguments, "EXPORT_FILE_NAME", arena_format(arena, "%s_export.h", lower_case(arena, base)));
    write_file(cmake, binary_path(cmake, name), finish_text(cmake, &out));
}

void report_written_headers(struct cmake *cmake) {
    array_each (path, &cmake->written_paths)
        if (may_be_header(*path)) script_add_generated(cmake->run, *path, written_text(cmake, *path));
}

const struct builtin template_commands[] = {
    {"configure_file", handle_configure_file},
    {"generate_export_header", handle_generate_export_header},
    {0},
};
