/* Where a C++ error makes the parser misread what follows, so that a finding there would be a false one. */
#include "analysis/rules/check.h"

static bool has_error_in(const struct program *program, struct text text, struct place head) {
    head.begin = line_start(text, head.begin);
    array_each (error, &program->facts->errors)
        if (error->kind == ERROR_OTHER && place_contains(head, error->place)) return true;
    return false;
}

/* An unknown word before a function's name may well be a macro for its specifiers, from a header that is missing. */
bool is_trustworthy(struct check *check, const struct node *node) {
    if (!check->has_parse_errors) return true;
    const struct function *function = node->pattern ? node->pattern->function : node->function;
    if (function->lambda) {
        struct place signature = place_in(function, function->lambda->signature);
        array_each (error, &check->device->facts->errors)
            if (error->kind == ERROR_OTHER && place_contains(signature, error->place)) return false;
        return !node->enclosing || is_trustworthy(check, node->enclosing);
    }
    array_each (declaration, &function->declarations) {
        struct place head = declaration->head;
        head.end = declaration->name.end;
        struct text text = text_at(check, head);
        if (has_error_in(check->device, text, head) || has_error_in(check->host, text, head)) return false;
    }
    return true;
}

static bool has_error_within(const struct program *program, struct place extent) {
    array_each (error, &program->facts->errors)
        if (place_contains(extent, error->place)) return true;
    return false;
}

bool is_damaged(const struct check *check, struct place extent) {
    return has_error_within(check->device, extent) || has_error_within(check->host, extent) ||
           place_contains(check->misread, extent);
}

static uint32_t indentation_at(struct text text, uint32_t offset) {
    uint32_t start = line_start(text, offset), at = start;
    while (byte_at(text, at) == ' ' || byte_at(text, at) == '\t') at++;
    return at - start;
}

struct braces {
    uint32_t unclosed; /* the first whose seeming partner is further left, or else the last that has none */
    uint32_t stray;    /* the last `}` that closes nothing */
};

static struct braces unmatched_braces(struct arena *arena, struct text text) {
    ARRAY(uint32_t) open = {0};
    struct braces braces = {UINT32_MAX, UINT32_MAX};
    for (uint32_t at = skip_blanks(text, 0); at < text.length; at = next_token(text, at)) {
        if (text.bytes[at] == '{') array_push(arena, &open, at);
        if (text.bytes[at] == '}' && !open.count) braces.stray = at;
        if (text.bytes[at] != '}' || !open.count) continue;
        uint32_t partner = open.items[--open.count];
        if (braces.unclosed == UINT32_MAX && indentation_at(text, at) < indentation_at(text, partner))
            braces.unclosed = partner;
    }
    if (!open.count)
        braces.unclosed = UINT32_MAX;
    else if (braces.unclosed == UINT32_MAX)
        braces.unclosed = *array_last(&open);
    return braces;
}

/* The lines after an unclosed `if` are still in the right function; those after a lambda are not. */
static uint32_t intended_end(struct text text, uint32_t brace) {
    uint32_t at = skip_blanks(text, line_end(text, brace)), depth = indentation_at(text, brace);
    bool opens_function = depth == 0 || text_contains(text_slice(text, line_start(text, brace), brace), "]");
    while (at < text.length && indentation_at(text, at) + !opens_function > depth)
        at = skip_blanks(text, line_end(text, at));
    return at;
}

struct place misread_text(struct check *check, struct place first_error) {
    struct place misread = {.file = check->subject};
    struct text text = text_at(check, misread);
    struct braces braces = unmatched_braces(check->arena, text);
    if (braces.unclosed != UINT32_MAX) {
        misread.begin = intended_end(text, braces.unclosed);
        misread.end = UINT32_MAX;
    } else if (braces.stray != UINT32_MAX && first_error.file == check->subject) {
        /* The block's opening is missing, somewhere after the last line that starts at the margin. */
        misread.begin = line_start(text, first_error.begin < braces.stray ? first_error.begin : braces.stray);
        while (misread.begin > 0 && !is_identifier_byte(byte_at(text, misread.begin)))
            misread.begin = line_start(text, misread.begin - 1);
        misread.end = braces.stray;
    }
    return misread;
}

/* A declaration that is half typed takes in the next one's words, or they take in its specifiers. */
static bool is_about_declarations(const struct rule *rule) {
    return rule == &rule_invalid_memory_space || rule == &rule_invalid_device_initializer ||
           rule == &rule_ignored_specifier || rule == &rule_invalid_kernel_declaration ||
           rule == &rule_conflicting_execution_spaces;
}

/* An expression that is half typed loses the conversions which tell how a variable is used. */
static bool is_about_variables(const struct rule *rule) {
    return rule == &rule_host_variable_in_device_code || rule == &rule_device_address_on_host ||
           rule == &rule_host_this_capture;
}

bool is_follow_on(struct check *check, const struct rule *rule, struct place place) {
    if (!check->has_parse_errors || rule->kind == RULE_NOTICE) return false;
    if (place_contains(check->misread, place)) return true;
    if (!is_about_declarations(rule) && !is_about_variables(rule)) return false;
    struct text text = text_at(check, place);
    uint32_t start = line_start(text, place.begin), next = skip_blanks(text, line_end(text, place.begin));
    struct place lines = {place.file, start, next + 1, false};
    if (is_about_declarations(rule))
        lines = (struct place){place.file, start > 2 ? start - 2 : 0, line_end(text, next) + 1, false};
    return has_error_in(check->device, text, lines) || has_error_in(check->host, text, lines);
}
