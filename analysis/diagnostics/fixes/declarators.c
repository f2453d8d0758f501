/* The parts of a function's declaration, as its tokens show them. */
#include "analysis/diagnostics/fixes/editing.h"

static bool is_doubled(struct text text, uint32_t at, char byte) {
    return byte_at(text, at) == byte && byte_at(text, at + 1) == byte;
}

/* Skips a requires-clause: names with template arguments, or brackets, joined by `&&` and `||`. */
static uint32_t skip_constraint(struct text text, uint32_t at) {
    for (;;) {
        bool is_requirement = word_is_at(text, at, "requires");
        if (is_identifier_byte(byte_at(text, at))) at = next_token(text, at);
        if (byte_at(text, at) == '<' || byte_at(text, at) == '(') at = skip_blanks(text, skip_brackets(text, at));
        if (is_requirement) at = skip_blanks(text, skip_brackets(text, at));
        if (!is_doubled(text, at, ':') && !is_doubled(text, at, '&') && !is_doubled(text, at, '|')) return at;
        at = skip_blanks(text, at + 2);
    }
}

uint32_t specifier_position(struct text text, struct place head) {
    uint32_t at = head.begin;
    for (;;) {
        uint32_t next = next_token(text, at);
        if (word_is_at(text, at, "template") && byte_at(text, next) == '<')
            at = skip_blanks(text, skip_brackets(text, next));
        else if (word_is_at(text, at, "requires"))
            at = skip_constraint(text, next);
        else if (word_is_at(text, at, "extern") && byte_at(text, next) == '"')
            at = next_token(text, next);
        else if (byte_at(text, at) == '[')
            at = skip_blanks(text, skip_brackets(text, at));
        else
            return at;
    }
}

/* Finds the first of the punctuators that is outside all brackets, or returns `end`. */
static uint32_t find_punctuator(struct text text, uint32_t at, uint32_t end, const char *punctuators) {
    while (at < end && at < text.length) {
        if (is_doubled(text, at, ':'))
            at = skip_blanks(text, at + 2);
        else if (strchr(punctuators, text.bytes[at]))
            return at;
        else
            at = skip_blanks(text, byte_at(text, at) == '#' ? directive_end(text, at) : skip_brackets(text, at));
    }
    return end;
}

/* Returns where the function's body, initializers, `= 0`, next declarator or semicolon begins. */
static uint32_t declarator_end(struct text text, const struct declaration *declaration) {
    uint32_t at = declaration->name.begin;
    while (at < text.length && text.bytes[at] != '(') at = next_token(text, at);
    return find_punctuator(text, at, (uint32_t)text.length, ";{=,:");
}

/* A result type such as `RESULT(int)` begins in a macro's argument, where no specifier belongs. This moves the head to
 * the start of that macro, and is false if that cannot be found. */
static bool leave_macro_argument(struct text text, struct place *head) {
    if (find_punctuator(text, head->begin, head->end, ")") == head->end) return true;
    uint32_t open = head->begin - 1;
    if (byte_at(text, open) != '(') return false;
    for (head->begin = open; head->begin && is_identifier_byte(byte_at(text, head->begin - 1));) head->begin--;
    return head->begin < open;
}

struct place written_head(const struct model *model, const struct function *function,
                          const struct declaration *declaration) {
    struct text text = text_at(model, declaration->name);
    struct text name = text_slice(text, declaration->name.begin, declaration->name.end);
    struct place head = {declaration->name.file, specifier_position(text, declaration->head), declaration->name.begin,
                         false};
    bool is_written = name.length && strncmp(name.bytes, unqualified_name(function), name.length) == 0 &&
                      leave_macro_argument(text, &head);
    bool is_alone = find_punctuator(text, head.begin, head.end, ",") == head.end &&
                    byte_at(text, declarator_end(text, declaration)) != ',';
    return is_written && is_alone && head.begin <= head.end ? head : (struct place){0};
}

bool is_defined_or_pure(const struct model *model, const struct function *function) {
    struct text text = text_at(model, function->place);
    char next = byte_at(text, declarator_end(text, &(struct declaration){.name = function->place}));
    return next == '{' || next == ':' || next == '=';
}

bool is_pure_virtual(const struct model *model, const struct function *function) {
    if (!function->is_virtual || !function->declarations.count) return false;
    struct text text = text_at(model, function->declarations.items[0].name);
    uint32_t end = declarator_end(text, function->declarations.items);
    return byte_at(text, end) == '=' && word_is_at(text, next_token(text, end), "0");
}

/* A memory space would go to a second declarator too, and an inline variable would need it in every file. */
bool declares_one_variable(struct text text, struct place head) {
    uint32_t end = head.begin;
    while (end < text.length && !strchr(",;", text.bytes[end])) end = skip_blanks(text, skip_brackets(text, end));
    return byte_at(text, end) == ';' && find_word(text, head.begin, head.end, "inline") == head.end;
}
