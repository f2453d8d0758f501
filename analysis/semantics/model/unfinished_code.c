#include "analysis/semantics/model/unfinished_code.h"
#include "analysis/semantics/model/availability.h"
#include "analysis/semantics/model/clashes.h"

static bool has_cpp_error_within(const struct program *program, struct place extent) {
    each_overlap (entry, &program->errors_by_start, extent)
        if (((const struct parser_error *)entry->item)->kind == ERROR_OTHER) return true;
    return false;
}

static bool has_error_in(const struct program *program, struct text text, struct place head) {
    head.begin = line_start(text, head.begin);
    return has_cpp_error_within(program, head);
}

/* An unknown word before a function's name may well be a macro for its specifiers, from a header that is missing. */
bool is_trustworthy(const struct model *model, const struct node *node) {
    if (!has_parse_errors(model)) return true;
    const struct function *function = node->pattern ? node->pattern->function : node->function;
    if (function->lambda) {
        if (has_cpp_error_within(model->device, place_in(function, function->lambda->signature))) return false;
        return !node->enclosing || is_trustworthy(model, node->enclosing);
    }
    array_each (declaration, &function->declarations) {
        struct place head = declaration->head;
        head.end = declaration->name.end;
        struct text text = text_at(model, head);
        if (has_error_in(model->device, text, head) || has_error_in(model->host, text, head)) return false;
    }
    return true;
}

bool is_damaged(const struct model *model, struct place extent) {
    return has_error_within(model->device, extent) || has_error_within(model->host, extent) ||
           place_contains(model->misread, extent);
}

static uint32_t indentation_at(struct text text, uint32_t offset) {
    uint32_t start = line_start(text, offset), at = start;
    while (byte_at(text, at) == ' ' || byte_at(text, at) == '\t') at++;
    return at - start;
}

struct braces {
    uint32_t unclosed; /* the first `{` that seems closed by a `}` further left, or else the last that is open */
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

/* Guesses from the indentation where an unclosed block was meant to end. The lines after an unclosed `if` are still in
 * the right function, but those after an unclosed lambda are not. */
static uint32_t intended_end(struct text text, uint32_t brace) {
    uint32_t at = skip_blanks(text, line_end(text, brace)), depth = indentation_at(text, brace);
    bool opens_function = depth == 0 || text_contains(text_slice(text, line_start(text, brace), brace), "]");
    while (at < text.length && indentation_at(text, at) + !opens_function > depth)
        at = skip_blanks(text, line_end(text, at));
    return at;
}

static struct place misread_text(const struct model *model, struct place first_error) {
    struct place misread = {.file = model->subject};
    struct text text = text_at(model, misread);
    struct braces braces = unmatched_braces(model->arena, text);
    if (braces.unclosed != UINT32_MAX) {
        misread.begin = intended_end(text, braces.unclosed);
        misread.end = UINT32_MAX;
    } else if (braces.stray != UINT32_MAX && first_error.file == model->subject) {
        /* The block's opening is missing, somewhere after the last line that starts at the margin. */
        misread.begin = line_start(text, first_error.begin < braces.stray ? first_error.begin : braces.stray);
        while (misread.begin > 0 && !is_identifier_byte(byte_at(text, misread.begin)))
            misread.begin = line_start(text, misread.begin - 1);
        misread.end = braces.stray;
    }
    return misread;
}

bool follows_refusal(const struct program *program, const struct parser_error *error) {
    for (const struct parser_error *earlier = program->facts->errors.items; error->closure && earlier != error;
         earlier++)
        if (earlier->kind == ERROR_CLOSURE_ASSERTION && earlier->closure == error->closure) return true;
    return false;
}

bool is_ordinary(const struct model *model, const struct program *program, const struct parser_error *error) {
    if (lack_behind(model, error) || follows_lack(model, error) || is_in_skipped_template(model, program, error))
        return false;
    switch (error->kind) {
    case ERROR_OTHER: return !follows_refusal(program, error);
    case ERROR_MISSING_HEADER:
    case ERROR_PRECOMPILED_HEADER: return true;
    case ERROR_REDEFINITION:
    case ERROR_HIDDEN_OVERRIDE: return !clash_behind(model, program, error).function;
    default: return false;
    }
}

static void find_telling_error(struct model *model, const struct program *program) {
    array_each (error, &program->facts->errors) {
        const struct parser_error *known = model->parse_error;
        bool tells_more = !known || (error->kind == ERROR_MISSING_HEADER && known->kind != ERROR_MISSING_HEADER);
        if (!is_ordinary(model, program, error)) continue;
        model->parse_error_count++;
        if (tells_more) model->parse_error = error;
    }
}

void survey_damage(struct model *model) {
    find_lacks(model);
    find_telling_error(model, model->device);
    uint32_t on_device = model->parse_error_count;
    model->parse_error_count = 0;
    find_telling_error(model, model->host);
    if (on_device > model->parse_error_count) model->parse_error_count = on_device;
    if (model->parse_error && model->parse_error->kind != ERROR_MISSING_HEADER)
        model->misread = misread_text(model, model->parse_error->place);
}

/* Returns nowhere if no body holds the place. */
static struct place outermost_body_around(const struct program *program, struct place place) {
    struct place body = {0};
    each_overlap (entry, &program->bodies, first_byte_of(place)) {
        const struct node *node = entry->item;
        if (place_contains(node->function->body, place)) body = node->function->body;
    }
    return body;
}

static void add_damage(const struct model *model, const struct program *program, struct report *report) {
    /* A file with more damaged bodies than this is half written, and no part of it can be trusted. */
    enum { MOST_DAMAGED_BODIES = 32 };
    struct damage *damage = &report->damage;
    struct place body = {0};
    array_each (error, &program->facts->errors) {
        struct place start = first_byte_of(error->place);
        bool is_known =
            place_contains(body, start) || (program != model->device && has_error_within(model->device, start));
        if (is_known || !is_ordinary(model, program, error)) continue;
        bool may_be_confined =
            error->place.file == model->subject && !model->misread.end && damage->bodies.count < MOST_DAMAGED_BODIES;
        body = may_be_confined ? outermost_body_around(program, error->place) : (struct place){0};
        if (body.file)
            array_push(&report->arena, &damage->bodies, (struct span){SUBJECT_FILE, body.begin, body.end});
        else
            damage->loose_errors++;
    }
}

void describe_damage(const struct model *model, struct report *report) {
    report->parse_errors = model->parse_error_count;
    add_damage(model, model->device, report);
    if (model->host != model->device) add_damage(model, model->host, report);
}

bool is_follow_on(const struct model *model, const struct rule *rule, struct place place) {
    if (!has_parse_errors(model) || rule->kind == RULE_NOTICE) return false;
    if (place_contains(model->misread, place)) return true;
    if (rule->misled_by == MISLED_BY_NOTHING) return false;
    struct text text = text_at(model, place);
    uint32_t start = line_start(text, place.begin), next = skip_blanks(text, line_end(text, place.begin));
    struct place lines = {place.file, start, next + 1, false};
    if (rule->misled_by == MISLED_BY_DECLARATIONS)
        lines = (struct place){place.file, start > 2 ? start - 2 : 0, line_end(text, next) + 1, false};
    return has_error_in(model->device, text, lines) || has_error_in(model->host, text, lines);
}
