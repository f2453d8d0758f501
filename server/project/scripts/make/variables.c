/* Variables, and the expansion of references to them. */
#include "server/project/scripts/make/shell.h"

#include "analysis/compilers/toolchain/words.h"

static const char *expanded_value(struct make *make, struct make_variable *variable) {
    struct buffer value = {0};
    make_expand_variable(make, &value, variable);
    return buffer_finish(&value, make->arena);
}

/* Gives a variable the value that it has before any Makefile is read. Of our own environment only paths are taken:
 * they tell where an SDK is, while the rest may differ from the shell that builds, or be a secret. */
static void inherit(struct make *make, struct make_variable *variable) {
    const char *value = NULL;
    enum origin origin = ORIGIN_ENVIRONMENT;
    if (make->caller) {
        struct make_variable *outer = make_variable(make->caller, variable->name);
        bool is_passed = outer->origin == ORIGIN_COMMAND_LINE || outer->is_exported ||
                         (make->caller->exports_all && outer->origin > ORIGIN_DEFAULT);
        if (is_passed && outer->origin && outer->origin != ORIGIN_AUTOMATIC)
            value = expanded_value(make->caller, outer);
        if (outer->origin == ORIGIN_COMMAND_LINE) origin = ORIGIN_COMMAND_LINE;
    } else if ((value = script_chosen(make->run, variable->name))) {
        origin = ORIGIN_COMMAND_LINE;
    } else if ((value = getenv(variable->name)) && *value != '/') {
        value = NULL;
    }
    if (value)
        *variable = (struct make_variable){variable->name, as_text(value), .origin = origin, .is_exported = true};
}

struct make_variable *make_variable(struct make *make, const char *name) {
    /* A `call` hides the arguments of the calls around it. Its own name, `$(0)`, is the last of its variables. */
    bool is_argument = word_is_number(name);
    for (struct make_variable *local = make->locals; local && script_spend_bytes(make->run, 8); local = local->outer) {
        if (equals(local->name, name)) return local;
        if (is_argument && equals(local->name, "0")) break;
    }
    struct make_variable *variable = map_get_string(&make->variables, name);
    if (variable) return variable;
    script_spend(make->run, 2);
    variable = arena_new(make->arena, struct make_variable);
    *variable = (struct make_variable){arena_string(make->arena, name), .value = as_text("")};
    map_put_string(make->arena, &make->variables, name, variable);
    inherit(make, variable);
    return variable;
}

struct make_variable *make_push_local(struct make *make, const char *name, const char *value) {
    script_spend(make->run, 1);
    struct make_variable *local = arena_new(make->arena, struct make_variable);
    *local = (struct make_variable){name, as_text(value), .origin = ORIGIN_AUTOMATIC, .outer = make->locals};
    return make->locals = local;
}

struct make_assignment make_prepare_assignment(struct make *make, struct make_assignment assignment) {
    assignment.name = make_trimmed(make->arena, as_text(make_expand(make, assignment.name)));
    if (make->undecided_conditionals) assignment.value = make_without_versions(make, assignment.value);
    if (assignment.kind == ASSIGN_SIMPLE || assignment.kind == ASSIGN_SHELL)
        assignment.value = make_expand(make, assignment.value);
    if (assignment.kind == ASSIGN_SHELL) assignment.value = shell_output(make, make->directory, assignment.value);
    return assignment;
}

/* The memory doubles as it grows, since a list of sources is often made by thousands of appends. */
static void append(struct make *make, struct make_variable *variable, const char *addition) {
    struct text old = variable->value;
    size_t length = old.length + (old.length > 0) + strlen(addition);
    if (!*addition || length > SCRIPT_VALUE_LIMIT) return;
    char *bytes = (char *)old.bytes;
    if (length > variable->capacity) {
        if (!script_spend_bytes(make->run, 2 * length)) return;
        variable->capacity = 2 * length;
        bytes = memcpy(arena_alloc(make->arena, variable->capacity + 1), old.bytes, old.length);
    }
    stpcpy(stpcpy(bytes + old.length, old.length ? " " : ""), addition);
    variable->value = (struct text){bytes, length};
}

void make_assign(struct make *make, struct make_variable *variable, const struct make_assignment *assignment,
                 enum origin origin) {
    variable->is_exported |= assignment->exports;
    if (assignment->overrides) origin = ORIGIN_OVERRIDE;
    if (origin < variable->origin || (assignment->kind == ASSIGN_IF_UNDEFINED && variable->origin)) return;
    if (!script_spend_bytes(make->run, strlen(assignment->value))) return;
    if (assignment->kind == ASSIGN_APPEND && variable->origin) {
        append(make, variable, variable->is_recursive ? assignment->value : make_expand(make, assignment->value));
    } else {
        variable->value = as_text(assignment->value);
        variable->capacity = 0;
        variable->is_derived = assignment->has_reference && assignment->kind != ASSIGN_IF_UNDEFINED;
        variable->is_recursive = assignment->kind != ASSIGN_SIMPLE && assignment->kind != ASSIGN_SHELL;
    }
    variable->origin = origin;
}

void make_set(struct make *make, const char *name, const char *value) {
    struct make_assignment assignment = {name, value, .kind = ASSIGN_SIMPLE};
    make_assign(make, make_variable(make, name), &assignment, ORIGIN_FILE);
}

void make_emit(struct make *make, struct buffer *out, struct text text) {
    if (out->length + text.length <= SCRIPT_VALUE_LIMIT && script_spend_bytes(make->run, text.length))
        buffer_add(out, text.bytes, text.length);
    else if (!out->length || out->bytes[out->length - 1] != *UNKNOWN)
        buffer_add_string(out, UNKNOWN);
}

void make_expand_variable(struct make *make, struct buffer *out, struct make_variable *variable) {
    if (!variable->is_recursive) {
        make_emit(make, out, variable->value);
    } else if (variable->is_being_expanded) {
        make_emit(make, out, as_text(UNKNOWN));
    } else {
        variable->is_being_expanded = true;
        make_expand_into(make, out, variable->value);
        variable->is_being_expanded = false;
    }
}

/* Returns whether the expansion so far ends where a flag's value must follow. */
static bool awaits_value(const struct buffer *out) {
    enum { LONGEST_FLAG = 80 };
    const char *text = buffer_string(out), *end = text + out->length, *word = end;
    bool is_apart = word > text && word[-1] == ' ';
    for (word -= is_apart; word > text && end - word < LONGEST_FLAG && !strchr(MAKE_BLANKS, word[-1]);) word--;
    if (is_apart)
        return equals(word, "-I ") || equals(word, "-D ") || equals(word, "-isystem ") || equals(word, "-arch ");
    return (*word == '-' && word[1]) || starts_with(word, "arch=");
}

static void expand_name(struct make *make, struct buffer *out, const char *name) {
    struct make_variable *variable = make_variable(make, name);
    /* In `-arch=sm_$(SM)` the user is meant to give the value, so the flag must not be taken without it. */
    if (!is_known(name) || (!variable->origin && awaits_value(out)))
        make_emit(make, out, as_text(UNKNOWN));
    else
        make_expand_variable(make, out, variable);
}

/* `$(name:from=to)` replaces the ends of words, unless `from` is a pattern. */
static void expand_substitution(struct make *make, struct buffer *out, char *name, char *colon, char *sign) {
    *colon = *sign = '\0';
    const char *from = colon + 1, *to = sign + 1;
    if (!strchr(from, '%')) {
        from = arena_format(make->arena, "%%%s", from);
        to = arena_format(make->arena, "%%%s", to);
    }
    make_substitute(make, out, from, to, expanded_value(make, make_variable(make, name)));
}

static void expand_reference(struct make *make, struct buffer *out, struct text reference) {
    if (make_call_function(make, out, reference)) return;
    struct buffer name = {0};
    make_expand_into(make, &name, reference);
    char *colon = strchr(buffer_string(&name), ':'), *sign = colon ? strchr(colon, '=') : NULL;
    if (sign)
        expand_substitution(make, out, name.bytes, colon, sign);
    else
        expand_name(make, out, buffer_string(&name));
    buffer_release(&name);
}

void make_expand_into(struct make *make, struct buffer *out, struct text text) {
    const char *at = text.bytes, *end = at + text.length;
    for (size_t length; at < end; at += length) {
        const char *dollar = memchr(at, '$', (size_t)(end - at));
        length = dollar == at ? make_reference_length((struct text){at, (size_t)(end - at)})
                              : (size_t)((dollar ? dollar : end) - at);
        if (dollar != at) {
            make_emit(make, out, (struct text){at, length});
        } else if (length == 1 || at[1] == '$') {
            make_emit(make, out, as_text("$"));
        } else if (script_spend(make->run, 1) && script_spend_bytes(make->run, length) && script_enter(make->run)) {
            expand_reference(make, out, length == 2 ? (struct text){at + 1, 1} : (struct text){at + 2, length - 3});
            script_leave(make->run);
        } else {
            make_emit(make, out, as_text(UNKNOWN));
            return;
        }
    }
}

const char *make_expand(struct make *make, const char *text) {
    if (!strchr(text, '$')) return text;
    struct buffer out = {0};
    make_expand_into(make, &out, as_text(text));
    return buffer_finish(&out, make->arena);
}
