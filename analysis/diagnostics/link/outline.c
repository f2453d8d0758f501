#include "analysis/diagnostics/link/outline.h"

#include "analysis/compilers/libraries/names.h"
#include "analysis/ir/function.h"
#include "support/directive.h"

#include <ctype.h>

/* A scan's depth falls with each name that it follows. Macros are followed at any depth, calls above DEEPEST_MACRO, and
 * the stores to a name above DEEPEST_STORE. */
enum {
    DEEPEST_MACRO = 3,
    DEEPEST_STORE = DEEPEST_MACRO + 2,
    DEEPEST_CALLEE = DEEPEST_STORE + 3,
    MOST_NAMESAKES = 4,
    DEEPEST_CONDITIONAL = 16,
    SIGNS_ARE_KNOWN = ALL_SIGNS + 1,
    LONGEST_NAME = 128,
};

/* A function, a macro, or a variable outside the functions together with its initializer. */
struct definition_text {
    const char *path;  /* NULL for a macro */
    struct text scope; /* the class or namespace that qualifies its name; or empty */
    struct text parameters;
    struct text body; /* for a constructor, with its initializers */
    bool is_private;
    unsigned char signs[DEEPEST_CALLEE + 1]; /* by the depth that may still be followed */
};

typedef ARRAY(struct definition_text *) definitions;

static void add_to(struct outline *outline, struct map *map, struct text name, struct definition_text *definition) {
    void **slot = map_slot(outline->arena, map, name.bytes, name.length);
    if (!*slot) *slot = arena_new(outline->arena, definitions);
    definitions *list = *slot;
    if (!list->count || *array_last(list) != definition) array_push(outline->arena, list, definition);
}

static definitions find_in(const struct map *map, struct text name) {
    const definitions *list = map_get(map, name.bytes, name.length);
    return list ? *list : (definitions){0};
}

static struct text word_at(struct text text, uint32_t at) { return text_slice(text, at, identifier_end(text, at)); }

/* Returns the token after a name, and after the template arguments that a call gives it. */
static uint32_t after_name(struct text text, uint32_t name) {
    enum { LONGEST_ARGUMENTS = 256 };
    uint32_t next = next_token(text, name);
    if (byte_at(text, next) != '<') return next;
    uint32_t after = skip_blanks(text, skip_brackets(text_slice(text, 0, next + LONGEST_ARGUMENTS), next));
    bool is_comparison =
        text_contains(text_slice(text, next, after), ";") || text_contains(text_slice(text, next, after), "{");
    return byte_at(text, after) == '(' && !is_comparison ? after : next;
}

static bool is_arrow_at(struct text text, uint32_t at) {
    return byte_at(text, at) == '-' && byte_at(text, at + 1) == '>';
}

/* Whether the name is assigned or initialized, is given to a call, or is a container or a smart pointer whose method is
 * called with arguments. */
static bool may_be_stored_to(struct text text, uint32_t name) {
    uint32_t next = next_token(text, name);
    bool has_subscript = byte_at(text, next) == '[';
    if (has_subscript) next = skip_blanks(text, skip_brackets(text, next));
    char byte = byte_at(text, next);
    if (byte == '=') return byte_at(text, next + 1) != '=';
    if (byte != '.') return byte && strchr("({,)", byte);
    uint32_t arguments = next_token(text, next_token(text, next));
    return byte_at(text, arguments) == '(' && byte_at(text, next_token(text, arguments)) != ')';
}

/* Whether the word is a keyword that may stand before `(` or as an argument, or is a number. */
static bool is_no_name(struct text word) {
    static const char *const keywords[] = {"if",   "constexpr", "for",     "while", "switch", "catch",   "return",
                                           "else", "sizeof",    "defined", "true",  "false",  "nullptr", "this"};
    for (size_t index = 0; index < COUNT_OF(keywords); index++)
        if (text_is(word, keywords[index])) return true;
    return !word.length || isdigit((unsigned char)word.bytes[0]);
}

/* The token in turn of a scan, with the two before it. */
struct token_window {
    struct text text;
    uint32_t at, previous, before_previous; /* UINT32_MAX where there is none */
};

static struct token_window first_token(struct text text) {
    return (struct token_window){text, skip_blanks(text, 0), UINT32_MAX, UINT32_MAX};
}

static void advance(struct token_window *token) {
    *token = (struct token_window){token->text, next_token(token->text, token->at), token->at, token->previous};
}

static bool is_member_access(const struct token_window *token) {
    return byte_at(token->text, token->previous) == '.' || is_arrow_at(token->text, token->before_previous);
}

static bool is_declared(const struct token_window *token) {
    struct text text = token->text;
    char before = byte_at(text, token->previous), after = byte_at(text, next_token(text, token->at));
    if (!after || !strchr("=;:,(){", after) || is_member_access(token)) return false;
    return !is_no_name(
        word_at(text, before == '*' || before == '&' || before == '>' ? token->before_previous : token->previous));
}

static void add_words(struct arena *arena, struct map *words, struct text text) {
    for (uint32_t at = skip_blanks(text, 0); at < text.length; at = next_token(text, at))
        if (strchr(",)=[", byte_at(text, next_token(text, at))) && !is_no_name(word_at(text, at)))
            map_first_sight(arena, words, text.bytes + at, word_at(text, at).length);
}

/* Returns the class whose braced list follows the name in turn, as in `Row{`, `Row row{` or `Row row = {`; or nothing.
 */
static struct text class_of_list(const struct token_window *token) {
    uint32_t next = next_token(token->text, token->at);
    if (byte_at(token->text, next) == '=') next = next_token(token->text, next);
    if (byte_at(token->text, next) != '{') return as_text("");
    return word_at(token->text, is_declared(token) ? token->previous : token->at);
}

static void add_stores(struct outline *outline, struct definition_text *definition) {
    struct arena scratch = {0};
    struct map locals = {0};
    add_words(&scratch, &locals, definition->parameters);
    for (struct token_window token = first_token(definition->body); token.at < token.text.length; advance(&token)) {
        struct text word = word_at(token.text, token.at);
        if (is_no_name(word)) continue;
        struct text class = class_of_list(&token);
        if (class.length) add_to(outline, &outline->lists, class, definition);
        if (is_declared(&token)) map_first_sight(&scratch, &locals, word.bytes, word.length);
        if (may_be_stored_to(token.text, token.at) &&
            (is_member_access(&token) || !map_get(&locals, word.bytes, word.length)))
            add_to(outline, &outline->stores, word, definition);
    }
    arena_release(&scratch);
}

/* Each branch of a conditional may open a brace that only one `}` closes, so each begins at the depth of its `#if`. */
static uint32_t end_of_block(struct text text, uint32_t at) {
    int depth = 0, depths_at_if[DEEPEST_CONDITIONAL];
    unsigned conditionals = 0;
    for (uint32_t end; at < text.length; at = skip_blanks(text, end)) {
        end = skip_token_or_directive(text, at);
        enum directive_kind kind = text.bytes[at] == '#' ? directive_at(text, at).kind : DIRECTIVE_NONE;
        if (kind == DIRECTIVE_IF && conditionals++ < DEEPEST_CONDITIONAL) depths_at_if[conditionals - 1] = depth;
        if (kind == DIRECTIVE_ELSE && conditionals && conditionals <= DEEPEST_CONDITIONAL)
            depth = depths_at_if[conditionals - 1];
        if (kind == DIRECTIVE_ENDIF && conditionals) conditionals--;
        depth += (text.bytes[at] == '{') - (text.bytes[at] == '}');
        if (depth <= 0) return end;
    }
    return at;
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
        uint32_t end = skip_block_or_token(text, at);
        at = skip_blanks(text, end);
        /* These braces are a member's initializer if another initializer or the body follows. */
        if (byte == '{' && byte_at(text, at) != ',' && byte_at(text, at) != '{') return end;
    }
    return 0;
}

static uint32_t end_of_statement(struct text text, uint32_t at) {
    while (at < text.length && text.bytes[at] != ';' && text.bytes[at] != '}')
        at = skip_blanks(text, skip_block_or_token(text, at));
    return at;
}

void outline_add_file(struct outline *outline, const char *path, struct text code, bool is_private) {
    struct text scope = {"", 0};
    for (uint32_t at = skip_blanks(code, 0), end; at < code.length; at = skip_blanks(code, end)) {
        end = skip_token_or_directive(code, at);
        if (!is_identifier_byte(code.bytes[at])) continue;
        char room[LONGEST_KEY];
        struct text name = name_key_at(code, at, room, &end);
        uint32_t next = name.bytes == room ? skip_blanks(code, end) : after_name(code, at);
        /* The default arguments of a template's parameters are no initializers. */
        if (text_is(name, "template") && byte_at(code, next) == '<') end = skip_brackets(code, next);
        uint32_t body_end = byte_at(code, next) == '(' && !is_no_name(name) ? end_of_function(code, next) : 0;
        struct definition_text found = {path, scope, .is_private = is_private};
        if (byte_at(code, next) == '(') found.parameters = text_slice(code, next, end = skip_brackets(code, next));
        if (body_end) {
            found.body = text_slice(code, end, body_end);
            end = body_end;
        } else if (byte_at(code, next) == '=') {
            end = end_of_statement(code, next);
            found.body = text_slice(code, at, end);
        }
        scope = text_slice(
            code, at, byte_at(code, next) == ':' && byte_at(code, next + 1) == ':' ? identifier_end(code, at) : at);
        if (!found.body.length) continue;
        struct definition_text *definition = (struct definition_text *)arena_copy(outline->arena, &found, sizeof found);
        if (body_end) add_to(outline, &outline->functions, name, definition);
        if (is_private) add_stores(outline, definition);
    }
}

void outline_add_macro(struct outline *outline, const struct macro_definition *macro) {
    struct definition_text *definition = arena_new(outline->arena, struct definition_text);
    definition->body = macro->body;
    /* Any word of a macro may be a parameter, and its user's text tells no more. */
    definition->parameters = macro->body;
    add_to(outline, &outline->macros, as_text(macro->name), definition);
}

static unsigned signs_of_library(const char *name) {
    struct memory_use use = library_memory_use(name);
    const char *letters = use.letters ? use.letters : "";
    unsigned signs = 0;
    if (strpbrk(letters, "dDexFUXKL")) signs |= SIGN_USES_DEVICE;
    if (strchr(letters, COPY_KIND)) signs |= SIGN_COPIES;
    if (strpbrk(letters, "GMPS") || use.role == ROLE_DEVICE_MEMORY) signs |= SIGN_GIVES_DEVICE;
    if (strchr(letters, GETS_HOST_MEMORY) || use.role == ROLE_ALLOCATES || use.role == ROLE_MAKES_OBJECT)
        signs |= SIGN_GIVES_HOST;
    if (library_traits(name) & LIBRARY_RUNS_KERNELS || use.role == ROLE_SHARES_TENSOR)
        signs |= SIGN_USES_DEVICE | SIGN_GIVES_DEVICE;
    return signs;
}

/* The signs that a word has by itself. It may begin a library's qualified name. */
static unsigned signs_of_word(const struct outline *outline, struct text text, uint32_t at) {
    struct text word = word_at(text, at);
    if (text_is(word, "__device__") || text_is(word, "hipLaunchKernelGGL")) return SIGN_USES_DEVICE;
    if (text_is(word, "new")) return SIGN_GIVES_HOST;
    array_each (listed, outline->device_memory)
        if (text_is(word, without_scopes(*listed))) return SIGN_GIVES_DEVICE;
    unsigned signs = 0;
    char name[LONGEST_NAME];
    for (uint32_t end = identifier_end(text, at); end - at < sizeof name; end = identifier_end(text, end + 2)) {
        memcpy(name, text.bytes + at, end - at);
        name[end - at] = '\0';
        signs |= signs_of_library(name);
        if (byte_at(text, end) != ':' || byte_at(text, end + 1) != ':') break;
    }
    return signs;
}

/* Whether the word has parameters and a body inside a function, as in `[=] AMREX_GPU_DEVICE (int i) {` or
 * `KOKKOS_LAMBDA(int i) {`. The macro itself is out of sight if its framework is in a system folder. */
static bool opens_lambda(const struct token_window *token, uint32_t parameters) {
    char before = byte_at(token->text, token->previous);
    return before && strchr("],(=", before) && byte_at(token->text, after_declarator(token->text, parameters)) == '{';
}

static unsigned signs_of(struct outline *outline, struct definition_text *definition, unsigned depth);

/* Returns the signs of what the name in turn may mean. Of many namesakes, only those in the user's own file count. The
 * name of a method is as likely to be a library's as that of one in a shared header. */
static unsigned signs_of_namesakes(struct outline *outline, const struct definition_text *user,
                                   const struct token_window *token, const struct map *by_name, unsigned depth) {
    definitions namesakes = find_in(by_name, word_at(token->text, token->at));
    unsigned signs = 0;
    array_each (item, &namesakes)
        if (namesakes.count > MOST_NAMESAKES ? (*item)->is_private && (*item)->path == user->path
                                             : (*item)->is_private || !is_member_access(token))
            signs |= signs_of(outline, *item, depth);
    return signs;
}

/* The scan of one body. */
struct body_scan {
    struct token_window token;
    struct arena scratch;
    struct map carriers; /* the parameters, and the names that are assigned something of theirs */
    struct map locals;
    struct text assigned; /* by the statement so far; or empty */
    bool is_assignment, is_return;
    bool is_in_braces; /* and so past a constructor's initializers */
};

static bool names_carrier(const struct body_scan *scan, struct text arguments) {
    for (uint32_t at = 0; at < arguments.length; at = next_token(arguments, at))
        if (map_get(&scan->carriers, arguments.bytes + at, word_at(arguments, at).length)) return true;
    return false;
}

/* Returns which of its callee's signs a call passes on. The callee can use the caller's memory only through an
 * argument, and can give memory only as its value or through an argument that may be a pointer's variable. Nearly any
 * callee allocates host memory for some purpose, so that sign is not passed on. */
static unsigned signs_passed_on(const struct body_scan *scan, uint32_t parenthesis) {
    struct text text = scan->token.text, arguments = text_slice(text, parenthesis, skip_brackets(text, parenthesis));
    uint32_t first = next_token(text, parenthesis);
    bool may_fill_argument = text_contains(arguments, "&") ||
                             (word_at(text, first).length && strchr(",)", byte_at(text, next_token(text, first))));
    bool may_give = scan->is_assignment || scan->is_return || !scan->is_in_braces || may_fill_argument;
    return (names_carrier(scan, arguments) ? SIGN_USES_DEVICE | SIGN_COPIES : 0) | (may_give ? SIGN_GIVES_DEVICE : 0);
}

static void follow_statement(struct body_scan *scan) {
    const struct token_window *token = &scan->token;
    struct text word = word_at(token->text, token->at);
    char byte = token->text.bytes[token->at];
    if (word.length && is_declared(token)) map_first_sight(&scan->scratch, &scan->locals, word.bytes, word.length);
    if (byte == '=' && !scan->is_assignment) scan->assigned = word_at(token->text, token->previous);
    scan->is_assignment |= byte == '=';
    scan->is_return |= text_is(word, "return");
    scan->is_in_braces |= byte == '{';
    if (scan->assigned.length && map_get(&scan->carriers, word.bytes, word.length))
        map_first_sight(&scan->scratch, &scan->carriers, scan->assigned.bytes, scan->assigned.length);
    if (byte != ';') return;
    scan->assigned.length = 0;
    scan->is_assignment = scan->is_return = false;
}

/* Whether the name in turn is no local's, and its pointer may be returned or is the whole value of an assignment. */
static bool is_handed_out(const struct body_scan *scan, uint32_t next) {
    struct text text = scan->token.text, word = word_at(text, scan->token.at);
    char after = byte_at(text, next);
    if (!after || map_get(&scan->locals, word.bytes, word.length)) return false;
    return scan->is_return ? strchr(";,}[+.", after) != NULL
                           : after == ';' && byte_at(text, scan->token.previous) == '=';
}

static unsigned signs_of_token(struct outline *outline, const struct definition_text *definition,
                               const struct body_scan *scan, unsigned depth) {
    const struct token_window *token = &scan->token;
    struct text text = token->text, word = word_at(text, token->at);
    if (is_no_name(word)) return text_is(text_slice(text, token->at, token->at + 3), "<<<") ? SIGN_USES_DEVICE : 0;
    uint32_t next = after_name(text, token->at);
    bool is_called = byte_at(text, next) == '(';
    unsigned signs = signs_of_word(outline, text, token->at);
    if (is_called && scan->is_in_braces && opens_lambda(token, next)) signs |= SIGN_USES_DEVICE;
    if (!depth) return signs;
    definitions macros = find_in(&outline->macros, word);
    array_each (macro, &macros) signs |= signs_of(outline, *macro, depth - 1);
    if (depth <= DEEPEST_MACRO) return signs;
    unsigned passed_on = is_called ? signs_passed_on(scan, next) : 0;
    if (passed_on) signs |= passed_on & signs_of_namesakes(outline, definition, token, &outline->functions, depth - 1);
    /* A function may hand on what others have stored to a member or a variable, as a getter does. */
    if (depth > DEEPEST_STORE && is_handed_out(scan, next))
        signs |= SIGN_GIVES_DEVICE & signs_of_namesakes(outline, definition, token, &outline->stores, DEEPEST_STORE);
    return signs;
}

/* The depth is what ends a recursion, so that a result does not depend on what was asked before. */
static unsigned signs_of(struct outline *outline, struct definition_text *definition, unsigned depth) {
    if (definition->signs[depth]) return definition->signs[depth] & ALL_SIGNS;
    struct body_scan scan = {first_token(definition->body), .is_in_braces = !definition->path};
    add_words(&scan.scratch, &scan.carriers, definition->parameters);
    unsigned signs = 0;
    for (; scan.token.at < definition->body.length; advance(&scan.token)) {
        follow_statement(&scan);
        signs |= signs_of_token(outline, definition, &scan, depth);
    }
    arena_release(&scan.scratch);
    definition->signs[depth] = (unsigned char)(signs | SIGNS_ARE_KNOWN);
    return signs;
}

static void add_site(struct outline *outline, struct arena *arena, text_sites *sites,
                     struct definition_text *definition) {
    unsigned own_signs = signs_of(outline, definition, DEEPEST_MACRO);
    array_push(arena, sites,
               (struct text_site){definition->path, signs_of(outline, definition, DEEPEST_CALLEE), own_signs});
}

text_sites outline_definitions(struct outline *outline, struct arena *arena, const char *function) {
    char room[LONGEST_KEY];
    struct text scope, key = name_key_of(function, room, &scope);
    definitions namesakes = find_in(&outline->functions, key);
    text_sites sites = {0};
    array_each (item, &namesakes)
        if ((*item)->is_private && (!(*item)->scope.length || text_equals((*item)->scope, scope)))
            add_site(outline, arena, &sites, *item);
    return sites;
}

text_sites outline_stores(struct outline *outline, struct arena *arena, const char *name) {
    char room[LONGEST_KEY];
    struct text class, key = name_key_of(name, room, &class);
    definitions stores = find_in(&outline->stores, key);
    if (!stores.count) stores = find_in(&outline->lists, class);
    text_sites sites = {0};
    array_each (item, &stores) add_site(outline, arena, &sites, *item);
    return sites;
}
