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
        struct place signature = function->lambda->signature;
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

static uint32_t indentation_at(struct text text, uint32_t offset) {
    uint32_t start = line_start(text, offset), at = start;
    while (byte_at(text, at) == ' ' || byte_at(text, at) == '\t') at++;
    return at - start;
}

/* If a brace is never closed: the first whose seeming partner is further left, or else the last that has none. */
static uint32_t unclosed_brace(struct arena *arena, struct text text) {
    ARRAY(uint32_t) open = {0};
    uint32_t suspect = UINT32_MAX;
    for (uint32_t at = skip_blanks(text, 0); at < text.length; at = skip_blanks(text, skip_token(text, at))) {
        if (text.bytes[at] == '{') array_push(arena, &open, at);
        if (text.bytes[at] != '}' || !open.count) continue;
        uint32_t partner = open.items[--open.count];
        if (suspect == UINT32_MAX && indentation_at(text, at) < indentation_at(text, partner)) suspect = partner;
    }
    if (!open.count) return UINT32_MAX;
    return suspect < UINT32_MAX ? suspect : *array_last(&open);
}

/* From the line where its block was meant to end, everything is read as part of that block. */
uint32_t start_of_misread_text(struct arena *arena, struct text text) {
    uint32_t brace = unclosed_brace(arena, text);
    if (brace == UINT32_MAX) return brace;
    uint32_t at = skip_blanks(text, line_end(text, brace)), depth = indentation_at(text, brace);
    /* The lines after an unclosed `if` are still in the right function; those after a lambda are not. */
    bool opens_function = depth == 0 || text_contains(text_slice(text, line_start(text, brace), brace), "]");
    while (at < text.length && indentation_at(text, at) + !opens_function > depth)
        at = skip_blanks(text, line_end(text, at));
    return at;
}

/* A declaration that is half typed takes in the next one's words, or they take in its specifiers. */
static bool is_about_declarations(const struct rule *rule) {
    return rule == &rule_invalid_memory_space || rule == &rule_invalid_device_initializer ||
           rule == &rule_ignored_specifier || rule == &rule_invalid_kernel_declaration ||
           rule == &rule_conflicting_execution_spaces;
}

bool is_follow_on(struct check *check, const struct rule *rule, struct place place) {
    if (!check->has_parse_errors || rule->kind == RULE_NOTICE) return false;
    if (place.file == check->subject && place.begin >= check->misread_from) return true;
    if (!is_about_declarations(rule)) return false;
    struct text text = text_at(check, place);
    uint32_t start = line_start(text, place.begin);
    struct place lines = {place.file, start > 2 ? start - 2 : 0,
                          line_end(text, skip_blanks(text, line_end(text, place.begin))) + 1, false};
    return has_error_in(check->device, text, lines) || has_error_in(check->host, text, lines);
}
