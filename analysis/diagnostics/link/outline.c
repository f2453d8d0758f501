#include "analysis/diagnostics/link/outline.h"

#include "analysis/diagnostics/link/tokens.h"
#include "support/directive.h"

static void add_to(struct outline *outline, struct map *map, struct text name, struct definition_text *definition) {
    void **slot = map_slot(outline->arena, map, name.bytes, name.length);
    if (!*slot) *slot = arena_new(outline->arena, definitions);
    array_push(outline->arena, (definitions *)*slot, definition);
}

enum store_form { NO_STORE, STORE_OF_VALUE, STORE_BY_CALLEE };

/* A value is stored if it is assigned to the name, initializes it, or is given to its method, as to a container's. */
static enum store_form store_form_at(struct text text, uint32_t name) {
    uint32_t next = next_token(text, name);
    if (byte_at(text, next) == '[') next = skip_blanks(text, skip_brackets(text, next));
    char byte = byte_at(text, next);
    if (byte == ',' || byte == ')') return STORE_BY_CALLEE;
    uint32_t arguments = next_token(text, next_token(text, next));
    bool has_arguments = byte_at(text, arguments) == '(' && byte_at(text, next_token(text, arguments)) != ')';
    bool stores =
        byte == '(' || byte == '{' || (byte == '=' && byte_at(text, next + 1) != '=') || (byte == '.' && has_arguments);
    return stores ? STORE_OF_VALUE : NO_STORE;
}

/* Returns the class of the braced list after the name in turn, as in `Row{` or `Row row = {`; or an empty text. */
static struct text class_of_list(const struct token_window *token) {
    uint32_t next = next_token(token->text, token->at);
    if (byte_at(token->text, next) == '=') next = next_token(token->text, next);
    if (byte_at(token->text, next) != '{') return as_text("");
    return word_at(token->text, is_declared(token) ? token->previous : token->at);
}

/* Skips a token, a directive, or all that is in a pair of braces. */
static uint32_t skip_block_or_token(struct text text, uint32_t at) {
    return text.bytes[at] == '{' ? end_of_block(text, at) : skip_token_or_directive(text, at);
}

/* Returns the end of the body that follows a function's parameters, or 0 if it has none. */
static uint32_t end_of_function(struct text text, uint32_t parameters) {
    uint32_t at = after_declarator(text, parameters);
    while (byte_at(text, at) == '#') at = skip_blanks(text, directive_end(text, at));
    if (byte_at(text, at) != '{' && byte_at(text, at) != ':' && !is_arrow_at(text, at)) return 0;
    while (at < text.length && text.bytes[at] != ';' && text.bytes[at] != '}') {
        char byte = text.bytes[at];
        uint32_t end = byte == '(' ? skip_brackets(text, at) : skip_block_or_token(text, at);
        at = skip_blanks(text, end);
        /* These braces are a member's initializer if another initializer or the body follows. */
        if (byte == '{' && byte_at(text, at) != ',' && byte_at(text, at) != '{') return end;
    }
    return 0;
}

/* Returns the offset just past the first of the `enders` that is in no parentheses. */
static uint32_t end_of_clause(struct text text, uint32_t at, const char *enders) {
    while (at < text.length && !strchr(enders, text.bytes[at]))
        at = text.bytes[at] == '(' ? skip_blanks(text, skip_brackets(text, at)) : next_token(text, at);
    return skip_token(text, at);
}

static uint32_t end_of_statement(struct text text, uint32_t at) {
    while (at < text.length && text.bytes[at] != ';' && text.bytes[at] != '}')
        at = skip_blanks(text, skip_block_or_token(text, at));
    return at;
}

static struct definition_text *new_definition(struct outline *outline, struct definition_text definition) {
    return (struct definition_text *)arena_copy(outline->arena, &definition, sizeof definition);
}

static void add_stores(struct outline *outline, struct definition_text *function) {
    struct arena scratch = {0};
    struct map locals = {0};
    add_parameter_names(&scratch, &locals, function->parameters);
    uint32_t begin = 0, end = 0; /* of the statement in turn, or of a constructor's initializer */
    bool is_in_braces = false;
    for (struct token_window token = first_token(function->body); token.at < token.text.length; advance(&token)) {
        struct text text = token.text, word = word_at(text, token.at), class = class_of_list(&token);
        is_in_braces |= text.bytes[token.at] == '{';
        if (token.at >= end) end = end_of_clause(text, begin = token.at, is_in_braces ? ";{}" : ",{");
        if (is_no_name(word)) continue;
        if (class.length) add_to(outline, &outline->lists, class, function);
        if (is_declared(&token)) map_first_sight(&scratch, &locals, word.bytes, word.length);
        enum store_form form = store_form_at(text, token.at);
        if (!form || (!is_member_access(&token) && map_get(&locals, word.bytes, word.length))) continue;
        struct definition_text statement = {function->file, is_member_access(&token) ? as_text("") : function->scope,
                                            .body = text_slice(text, begin, end),
                                            .function = form == STORE_OF_VALUE ? function : NULL};
        add_to(outline, &outline->stores, word, new_definition(outline, statement));
    }
    arena_release(&scratch);
}

/* Does nothing unless a class's definition begins with the keyword here. Its name is the last word before its bases. */
static void add_class(struct outline *outline, const struct outlined_file *file, uint32_t keyword) {
    struct text code = file->code, name = {"", 0};
    uint32_t at = next_token(code, keyword);
    for (; word_at(code, at).length; at = next_token(code, at))
        if (!word_is_at(code, at, "final")) name = word_at(code, at);
    if (byte_at(code, at) != '{' && (byte_at(code, at) != ':' || byte_at(code, at + 1) == ':')) return;
    struct definition_text class = {file, .body = text_slice(code, at, end_of_clause(code, at, "{;"))};
    if (name.length) add_to(outline, &outline->classes, name, new_definition(outline, class));
}

void outline_add_file(struct outline *outline, const struct outlined_file *file) {
    struct text code = file->code;
    struct text scope = {"", 0};
    for (uint32_t at = skip_blanks(code, 0), end; at < code.length; at = skip_blanks(code, end)) {
        end = skip_token_or_directive(code, at);
        if (!is_identifier_byte(code.bytes[at])) continue;
        char room[LONGEST_KEY];
        struct text name = name_key_at(code, at, room, &end);
        uint32_t next = name.bytes == room ? skip_blanks(code, end) : after_name(code, at);
        if (text_is(name, "class") || text_is(name, "struct")) add_class(outline, file, at);
        /* The default arguments of a template's parameters are no initializers. */
        if (text_is(name, "template") && byte_at(code, next) == '<') end = skip_brackets(code, next);
        uint32_t body_end = byte_at(code, next) == '(' && !is_no_name(name) ? end_of_function(code, next) : 0;
        struct definition_text found = {file, .scope = scope};
        if (byte_at(code, next) == '(') found.parameters = text_slice(code, next, end = skip_brackets(code, next));
        if (body_end) {
            found.body = text_slice(code, end, body_end);
            end = body_end;
        } else if (byte_at(code, next) == '=') {
            end = end_of_statement(code, next);
            found.body = text_slice(code, at, end);
        }
        scope = text_is(text_slice(code, next, next + 2), "::") ? word_at(code, at) : as_text("");
        if (!found.body.length) continue;
        struct definition_text *definition = new_definition(outline, found);
        if (body_end) add_to(outline, &outline->functions, name, definition);
        if (file->is_private) add_stores(outline, definition);
    }
}

void outline_add_macro(struct outline *outline, const struct macro_definition *macro) {
    /* Any word of a macro may be a parameter. */
    struct definition_text *definition =
        new_definition(outline, (struct definition_text){.parameters = macro->body, .body = macro->body});
    add_to(outline, &outline->macros, as_text(macro->name), definition);
}

definitions definitions_named(const struct map *by_name, struct text name) {
    const definitions *list = map_get(by_name, name.bytes, name.length);
    return list ? *list : (definitions){0};
}

static bool may_derive_from(const struct outline *outline, struct text class, struct text base, unsigned depth) {
    if (!depth || text_equals(class, base)) return true;
    definitions namesakes = definitions_named(&outline->classes, class);
    array_each (item, &namesakes) {
        struct text bases = (*item)->body;
        for (uint32_t at = 0; at < bases.length; at = next_token(bases, at))
            if (word_at(bases, at).length && may_derive_from(outline, word_at(bases, at), base, depth - 1)) return true;
    }
    return false;
}

bool may_see_members(const struct outline *outline, struct text scope, struct text owner) {
    enum { DEEPEST_BASE = 6 };
    return !definitions_named(&outline->classes, scope).count || !definitions_named(&outline->classes, owner).count ||
           may_derive_from(outline, scope, owner, DEEPEST_BASE);
}
