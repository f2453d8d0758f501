/* Turns the arguments of a command into values. */
#include "server/project/scripts/cmake/interpreter.h"

#include "support/lexer.h"

const char *finish_text(struct cmake *cmake, struct buffer *text) {
    if (script_spend_bytes(cmake->run, text->length)) return buffer_finish(text, cmake->arena);
    buffer_release(text);
    return UNKNOWN;
}

static struct reading read_reference(struct cmake *cmake, const char *opening, const char *name) {
    if (starts_with(opening, "$ENV")) return (struct reading){.value = environment_variable(cmake, name)};
    if (starts_with(opening, "$CACHE")) return (struct reading){.value = variable_named(cmake, name)->cached};
    for (const struct macro_frame *frame = cmake->macro; frame && script_spend(cmake->run, 1); frame = frame->outer) {
        const char *value = map_get_string(&frame->parameters, name);
        if (value) return (struct reading){.value = value};
    }
    return read_variable(cmake, name);
}

/* A doubtful value that follows `NAME=` may well be a macro's. */
static void doubt_assigned_name(struct cmake *cmake, const struct buffer *before) {
    if (!before->length || before->bytes[before->length - 1] != '=') return;
    const char *name = before->bytes + before->length - 1;
    while (name > before->bytes && is_identifier_byte(name[-1])) name--;
    if (name > before->bytes && starts_with(name - 1, "-D")) name++;
    script_doubt_macro(cmake->run, name, cmake->command->place);
}

static const char *expand_escape(const char *at, struct buffer *out) {
    if (starts_with(at, "\\\r\n")) return at + 3;
    static const char letters[] = "nrt", meanings[] = "\n\r\t";
    const char *letter = strchr(letters, at[1]);
    /* An escaped semicolon stays so until the list is split. */
    if (at[1] == ';') buffer_add_byte(out, '\\');
    if (at[1] != '\n') buffer_add(out, letter ? &meanings[letter - letters] : &at[1], 1);
    return at + 2;
}

static const char *expand_until(struct cmake *cmake, const char *at, const char *stops, struct buffer *out);

static const char *expand_reference(struct cmake *cmake, const char *opening, struct buffer *out) {
    if (!script_enter(cmake->run)) return "";
    struct buffer name = {0};
    const char *end = expand_until(cmake, strchr(opening, '{') + 1, "$\\}", &name);
    script_leave(cmake->run);
    bool had_read_doubt = cmake->has_read_doubt;
    cmake->has_read_doubt = false;
    cmake->last_reading = read_reference(cmake, opening, finish_text(cmake, &name));
    if (cmake->has_read_doubt) doubt_assigned_name(cmake, out);
    cmake->has_read_doubt |= had_read_doubt;
    buffer_add_string(out, or_empty(cmake->last_reading.value));
    if (out->length > SCRIPT_VALUE_LIMIT) script_spend_bytes(cmake->run, out->length);
    return end + (*end == '}');
}

/* `stops` has the bytes that need a closer look. Expansion ends at a closing brace if that is among them. */
static const char *expand_until(struct cmake *cmake, const char *at, const char *stops, struct buffer *out) {
    for (;;) {
        size_t length = strcspn(at, stops);
        buffer_add(out, at, length);
        at += length;
        if (!*at || *at == '}') return at;
        if (*at == '\\' && at[1])
            at = expand_escape(at, out);
        else if (starts_with(at, "${") || starts_with(at, "$ENV{") || starts_with(at, "$CACHE{"))
            at = expand_reference(cmake, at, out);
        else
            buffer_add_byte(out, *at++);
    }
}

const char *expand_references(struct cmake *cmake, const char *text) {
    struct buffer out = {0};
    expand_until(cmake, text, "$\\", &out);
    return finish_text(cmake, &out);
}

void expand_argument(struct cmake *cmake, const struct argument *argument, string_list *values) {
    size_t before = values->count;
    const char *value = argument->is_literal ? argument->text : expand_references(cmake, argument->text);
    if (argument->is_quoted || (*value && (argument->is_literal || !strchr(value, ';'))))
        array_push(cmake->arena, values, value);
    else
        split_list(cmake->arena, value, values);
    script_spend(cmake->run, 1 + ((values->count - before) / 4));
    if (argument->is_literal) script_spend_bytes(cmake->run, strlen(value));
}

string_list expand_arguments(struct cmake *cmake, const struct command *command) {
    string_list values = {0};
    array_each (argument, &command->arguments)
        if (script_spend(cmake->run, 0)) expand_argument(cmake, argument, &values);
    return values;
}
