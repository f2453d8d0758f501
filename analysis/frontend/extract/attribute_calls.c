/* Calls in the argument of `alignas` or of `#pragma unroll`. nvcc checks their spaces, but the tree does not show the
 * arguments of attributes. So a call is found by its name, and counts only if every function of that name is a
 * constexpr host function. */
#include "analysis/frontend/extract/walk.h"

#include "support/directive.h"

static bool has_written_name(const struct function *function, const char *name) {
    size_t length = strlen(function->name), written = strlen(name);
    return ends_with(function->name, name) && (length == written || function->name[length - written - 1] == ':');
}

/* The name finds the function only if the qualifiers that it leaves out are also those of the code that writes it. */
static bool is_in_scope(const struct walk *walk, const struct function *function, const char *name) {
    const struct function *user = walk->function;
    while (user && user->kind == FUNCTION_LAMBDA) user = facts_function(walk->extractor->facts, user->enclosing);
    return strncmp(function->name, user ? user->name : "", strlen(function->name) - strlen(name)) == 0;
}

/* Returns 0 unless all that have the name are constexpr host functions, and one of them is in scope. Otherwise the name
 * may be that of a type or of an object. */
static fact_key constexpr_host_function(const struct walk *walk, const char *name) {
    fact_key key = 0;
    for (const struct facts *layer = walk->extractor->facts; layer; layer = layer->below)
        array_each (item, &layer->functions) {
            const struct function *function = *item;
            if (!function->declarations.count || !has_written_name(function, name)) continue;
            if (function->constness != CONSTEXPR || sides_of(function) != SPECIFIER_HOST ||
                function->kind == FUNCTION_CONSTRUCTOR)
                return 0;
            if (!key && is_in_scope(walk, function, name)) key = function->key;
        }
    return key;
}

static uint32_t qualified_name_end(struct text text, uint32_t at) {
    at = identifier_end(text, at);
    while (byte_at(text, at) == ':' && byte_at(text, at + 1) == ':') at = identifier_end(text, at + 2);
    return at;
}

static bool has_unevaluated_operand(const char *word) {
    return equals(word, "sizeof") || equals(word, "alignof") || equals(word, "decltype") || equals(word, "noexcept");
}

static void add_calls_in(struct walk *walk, struct text text, struct place place, struct context context) {
    context.in_constant_expression = true;
    for (uint32_t at = 0, next; (at = skip_blanks(text, at)) < text.length; at = next) {
        next = skip_token(text, at);
        if (!is_identifier_byte(text.bytes[at])) continue;
        next = qualified_name_end(text, at);
        uint32_t open = byte_at(text, next) == '<' ? skip_brackets(text, next) : skip_blanks(text, next);
        if (byte_at(text, open) != '(' || (at > 0 && strchr(".:>", text.bytes[at - 1]))) continue;
        const char *name = arena_copy(&walk->extractor->scratch, text.bytes + at, next - at);
        if (has_unevaluated_operand(name)) {
            next = skip_brackets(text, open);
            continue;
        }
        fact_key callee = constexpr_host_function(walk, name);
        if (callee) add_use(walk, USE_CALL, place, context)->target = callee;
    }
}

static enum CXChildVisitResult find_alignment(CXCursor child, CXCursor parent, CXClientData found) {
    (void)parent;
    if (child.kind == CXCursor_AlignedAttr) *(CXCursor *)found = child;
    return clang_isAttribute(child.kind) ? CXChildVisit_Continue : CXChildVisit_Break;
}

/* The printed declaration has the argument with its macros expanded. */
void add_alignment_calls(struct walk *walk, CXCursor declaration, struct context context) {
    CXCursor attribute = clang_getNullCursor();
    if (clang_Cursor_hasAttrs(declaration)) clang_visitChildren(declaration, find_alignment, &attribute);
    if (is_null(attribute)) return;
    struct text head = as_text(printed_head(&walk->extractor->scratch, declaration));
    uint32_t end = (uint32_t)head.length, word = find_word(head, 0, end, "alignas");
    if (word == end) word = find_word(head, 0, end, "aligned");
    if (word == end) return;
    uint32_t open = next_token(head, word);
    add_calls_in(walk, text_slice(head, open, skip_brackets(head, open)),
                 token_place(walk->extractor, clang_getCursorLocation(attribute), ""), context);
}

void add_unroll_calls(struct walk *walk, CXCursor statement, struct context context) {
    CXSourceLocation location = clang_getCursorLocation(statement);
    uint32_t at = 0;
    struct text text = spelled_text(walk->extractor, location, &at);
    uint32_t end = directive_at(text, at).end, word = find_word(text, at, end, "unroll");
    if (word == end) return;
    struct place place = token_place(walk->extractor, location, "#");
    place.end = place.begin + (end - at);
    add_calls_in(walk, text_slice(text, skip_token(text, word), end), place, context);
}
