#include "analysis/diagnostics/port/lookup.h"

#include "support/buffer.h"
#include "support/lexer.h"

struct asked_name {
    const char *name;       /* without template arguments or a leading `::` */
    struct text parameters; /* with their parentheses and what follows those; empty if none are given */
    unsigned line;          /* 0 if none is given */
    bool is_global;
};

/* A better fit hides all worse ones. */
enum name_fit { FITS_NOT, FITS_IN_HEADER, FITS_WHOLLY_IN_HEADER, FITS_IN_SUBJECT, FITS_WHOLLY_IN_SUBJECT };

static struct asked_name read_name(struct arena *arena, const char *written) {
    struct asked_name asked = {.is_global = starts_with(written, "::")};
    struct text text = as_text(written + (asked.is_global ? 2 : 0));
    const char *colon = strrchr(text.bytes, ':');
    if (colon && colon[1] && strspn(colon + 1, "0123456789") == strlen(colon + 1)) {
        asked.line = (unsigned)strtoul(colon + 1, NULL, 10);
        text.length = (size_t)(colon - text.bytes);
    }
    struct buffer name = {0};
    uint32_t at = 0;
    while (at < text.length && byte_at(text, at) != '(') {
        uint32_t end = skip_token(text, at);
        if (word_is_at(text, at, "operator")) {
            end += byte_at(text, end) == '(' ? 2 : 0;
            while (end < text.length && byte_at(text, end) != '(') end++;
        }
        if (byte_at(text, at) == '<')
            end = skip_brackets(text, at);
        else
            buffer_add(&name, text.bytes + at, (end < text.length ? end : text.length) - at);
        at = skip_blanks(text, end);
    }
    asked.name = buffer_finish(&name, arena);
    asked.parameters = text_slice(text, at < text.length ? at : (uint32_t)text.length, (uint32_t)text.length);
    return asked;
}

/* Returns the declaration's parameters, with their parentheses and any `const` after them. */
static struct text written_parameters(const struct model *model, const struct function *function) {
    struct place name = array_last(&function->declarations)->name;
    struct text text = text_at(model, name);
    uint32_t open = name.begin;
    while (open < text.length && text.bytes[open] != '(') open = next_token(text, open);
    if (equals(unqualified_name(function), "operator()")) open = skip_blanks(text, skip_brackets(text, open));
    uint32_t end = skip_brackets(text, open), next = skip_blanks(text, end);
    return text_slice(text, open, word_is_at(text, next, "const") ? skip_token(text, next) : end);
}

/* Counts the tokens that shape a list of parameters, which leaving out names and namespaces does not change. */
static size_t count_marks(struct text text) {
    size_t count = 0;
    for (uint32_t at = 0; at < text.length; at = next_token(text, at)) count += strchr(",*&", text.bytes[at]) != NULL;
    return count;
}

/* The asked tokens must be among the written ones, in order, so that parameters' names may be left out. */
static bool has_parameters(struct text written, struct text asked) {
    uint32_t next = 0;
    for (uint32_t at = 0; at < written.length && next < asked.length; at = next_token(written, at))
        if (text_equals(text_slice(written, at, skip_token(written, at)),
                        text_slice(asked, next, skip_token(asked, next))))
            next = next_token(asked, next);
    bool is_empty = byte_at(asked, next_token(asked, 0)) == ')';
    uint32_t first = next_token(written, 0);
    return next >= asked.length && count_marks(written) == count_marks(asked) &&
           (!is_empty || byte_at(written, first) == ')' || word_is_at(written, first, "void"));
}

static bool is_on_line(const struct model *model, const struct function *function, unsigned line) {
    array_each (declaration, &function->declarations)
        if (line_of(model, declaration->name) == line) return true;
    return false;
}

static enum name_fit fit_of_name(const struct model *model, const struct function *function,
                                 const struct asked_name *asked) {
    bool is_whole = equals(function->name, asked->name);
    bool is_tail = !asked->is_global && ends_with(function->name, arena_format(model->arena, "::%s", asked->name));
    if ((!is_whole && !is_tail) || (asked->line && !is_on_line(model, function, asked->line)) ||
        (asked->parameters.length && !has_parameters(written_parameters(model, function), asked->parameters)))
        return FITS_NOT;
    array_each (declaration, &function->declarations)
        if (declaration->name.file == model->subject) return is_whole ? FITS_WHOLLY_IN_SUBJECT : FITS_IN_SUBJECT;
    return is_whole ? FITS_WHOLLY_IN_HEADER : FITS_IN_HEADER;
}

static bool holds_offset(const struct model *model, struct place place, const struct port_query *query) {
    return is_non_system(place) && place.begin <= query->offset && query->offset <= place.end &&
           is_same_file(path_of(model, place), query->path);
}

/* Returns the function that is declared or called at the query's offset, or else the one around it; or NULL. */
static const struct node *function_at(const struct model *model, const struct port_query *query) {
    const struct node *around = NULL;
    array_each (item, &model->device->nodes) {
        const struct node *node = *item;
        if (!node->is_users || is_implicit(node->function)) continue;
        array_each (declaration, &node->function->declarations)
            if (holds_offset(model, declaration->name, query)) return as_written(node);
        if (!holds_offset(model, node->function->extent, query)) continue;
        if (!node->lambda && node->function->declarations.count) around = as_written(node);
        array_each (use, &node->function->uses) {
            const struct node *callee =
                use->kind == USE_CALL && use->form == CALL_WRITTEN ? target_of(node, use) : NULL;
            if (callee && callee->is_users && !callee->lambda && !is_implicit(callee->function) &&
                holds_offset(model, place_in(node->function, use->place), query))
                return as_written(callee);
        }
    }
    return around;
}

static enum name_fit fit_of(const struct model *model, const struct function *function, const struct port_query *query,
                            const struct asked_name *asked) {
    if (query->name) return fit_of_name(model, function, asked);
    bool is_meant =
        function->has_body && function->link_name && string_list_has(&query->link_names, function->link_name);
    return is_meant ? FITS_WHOLLY_IN_SUBJECT : FITS_NOT;
}

chain_nodes functions_asked_for(const struct model *model, const struct port_query *query) {
    chain_nodes found = {0};
    if (query->path) {
        const struct node *node = function_at(model, query);
        if (node) array_push(model->arena, &found, node);
        return found;
    }
    struct asked_name asked = query->name ? read_name(model->arena, query->name) : (struct asked_name){.name = ""};
    enum name_fit best = FITS_IN_HEADER;
    array_each (item, &model->device->nodes) {
        const struct node *node = *item;
        const struct function *function = node->function;
        if (!node->is_users || node->pattern || is_implicit(function) || !function->declarations.count) continue;
        enum name_fit fit = fit_of(model, function, query, &asked);
        if (fit > best) found.count = 0;
        if (fit < best) continue;
        best = fit;
        array_push(model->arena, &found, node);
    }
    return found;
}

const char *name_with_parameters(const struct model *model, const struct function *function) {
    struct text parameters = written_parameters(model, function);
    struct buffer name = {0};
    buffer_add_string(&name, function->name);
    for (uint32_t at = 0; at < parameters.length; at = next_token(parameters, at)) {
        uint32_t end = skip_token(parameters, at);
        buffer_add(&name, parameters.bytes + at, end - at);
        if (skip_blanks(parameters, end) > end) buffer_add_byte(&name, ' ');
    }
    return buffer_finish(&name, model->arena);
}
