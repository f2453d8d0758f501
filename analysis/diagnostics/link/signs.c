#include "analysis/diagnostics/link/signs.h"

#include "analysis/compilers/libraries/names.h"
#include "analysis/diagnostics/link/tokens.h"
#include "analysis/ir/function.h"

/* A scan's depth falls from DEEPEST_SCAN with each name that it follows. Macros are followed at any depth, calls above
 * MACROS_ONLY, and the stores to a name above CALLS_ONLY. */
enum { MACROS_ONLY = 3, CALLS_ONLY = 5 };

enum { MOST_NAMESAKES = 4, SIGNS_ARE_KNOWN = ALL_SIGNS + 1, LONGEST_NAME = 128 };

static unsigned signs_of_library(const char *name) {
    struct memory_use use = library_memory_use(name);
    const char *letters = use.letters ? use.letters : "";
    unsigned signs = 0;
    if (strpbrk(letters, "dDexFUXKL")) signs |= SIGN_USES_DEVICE;
    if (strpbrk(letters, "rwvfFUX") || use.role == ROLE_ALGORITHM) signs |= SIGN_USES_HOST;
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
    if (text_is(word, "delete")) return SIGN_USES_HOST;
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
    definitions namesakes = definitions_named(by_name, word_at(token->text, token->at));
    unsigned signs = 0;
    array_each (item, &namesakes)
        if (namesakes.count > MOST_NAMESAKES ? (*item)->file->is_private && (*item)->file == user->file
                                             : (*item)->file->is_private || !is_member_access(token))
            signs |= signs_of(outline, *item, depth);
    return signs;
}

/* The scan of one body. */
struct body_scan {
    struct token_window token;
    struct arena scratch;
    struct map carriers; /* the parameters, and the names that are assigned something of theirs */
    struct map locals;
    struct statement_scan {
        struct text assigned; /* or empty */
        bool is_assignment, is_return, names_carrier, dereferences;
    } statement;       /* as far as the token in turn */
    bool is_in_braces; /* and so past a constructor's initializers */
};

static bool names_carrier(const struct body_scan *scan, struct text arguments) {
    for (uint32_t at = 0; at < arguments.length; at = next_token(arguments, at))
        if (map_get(&scan->carriers, arguments.bytes + at, word_at(arguments, at).length)) return true;
    return false;
}

/* Returns which of its callee's signs a call passes on. The callee can use the caller's memory only through an
 * argument, and can give memory only as its value or through an argument that may be a pointer's variable. Nearly any
 * callee allocates host memory or copies for some purpose, so those signs are not passed on. */
static unsigned signs_passed_on(const struct body_scan *scan, uint32_t parenthesis) {
    struct text text = scan->token.text, arguments = text_slice(text, parenthesis, skip_brackets(text, parenthesis));
    uint32_t first = next_token(text, parenthesis);
    bool may_fill_argument = text_contains(arguments, "&") ||
                             (word_at(text, first).length && strchr(",)", byte_at(text, next_token(text, first))));
    bool may_give =
        scan->statement.is_assignment || scan->statement.is_return || !scan->is_in_braces || may_fill_argument;
    return (names_carrier(scan, arguments) ? SIGN_USES_DEVICE | SIGN_USES_HOST : 0) |
           (may_give ? SIGN_GIVES_DEVICE : 0);
}

/* A `*` after `)` is told from a product by its spacing, as in `if (n) *p = 0`. */
static bool dereferences(const struct token_window *token) {
    struct text text = token->text;
    char before = byte_at(text, token->previous);
    if (text.bytes[token->at] != '*') return text.bytes[token->at] == '[' || is_arrow_at(text, token->at);
    if (before == ')') return token->previous + 1 < token->at && next_token(text, token->at) == token->at + 1;
    return word_is_at(text, token->previous, "return") || word_is_at(text, token->previous, "else") ||
           !(is_identifier_byte(before) || before == ']' || before == '*');
}

static void follow_statement(struct body_scan *scan) {
    const struct token_window *token = &scan->token;
    struct statement_scan *statement = &scan->statement;
    struct text word = word_at(token->text, token->at);
    char byte = token->text.bytes[token->at];
    if (byte == ';') *statement = (struct statement_scan){0};
    if (word.length && is_declared(token)) map_first_sight(&scan->scratch, &scan->locals, word.bytes, word.length);
    if (byte == '=' && !statement->is_assignment) statement->assigned = word_at(token->text, token->previous);
    statement->is_assignment |= byte == '=';
    statement->is_return |= text_is(word, "return");
    statement->dereferences |= dereferences(token);
    scan->is_in_braces |= byte == '{';
    if (!map_get(&scan->carriers, word.bytes, word.length)) return;
    statement->names_carrier = true;
    if (statement->assigned.length)
        map_first_sight(&scan->scratch, &scan->carriers, statement->assigned.bytes, statement->assigned.length);
}

/* Whether the name in turn is no local's, and its pointer may be returned or is the whole value of an assignment. */
static bool is_handed_out(const struct body_scan *scan, uint32_t next) {
    struct text text = scan->token.text, word = word_at(text, scan->token.at);
    char after = byte_at(text, next);
    if (!after || map_get(&scan->locals, word.bytes, word.length)) return false;
    return scan->statement.is_return ? strchr(";,}[+.", after) != NULL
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
    definitions macros = definitions_named(&outline->macros, word);
    array_each (macro, &macros) signs |= signs_of(outline, *macro, depth - 1);
    if (depth <= MACROS_ONLY) return signs;
    unsigned passed_on = is_called ? signs_passed_on(scan, next) : 0;
    if (passed_on) signs |= passed_on & signs_of_namesakes(outline, definition, token, &outline->functions, depth - 1);
    /* A function may hand on what others have stored to a member or a variable, as a getter does. */
    if (depth > CALLS_ONLY && is_handed_out(scan, next))
        signs |= SIGN_GIVES_DEVICE & signs_of_namesakes(outline, definition, token, &outline->stores, CALLS_ONLY);
    return signs;
}

/* The depth is what ends a recursion, so that a result does not depend on what was asked before. */
static unsigned signs_of(struct outline *outline, struct definition_text *definition, unsigned depth) {
    if (definition->signs[depth]) return definition->signs[depth] & ALL_SIGNS;
    struct body_scan scan = {first_token(definition->body), .is_in_braces = !definition->file};
    add_parameter_names(&scan.scratch, &scan.carriers, definition->parameters);
    unsigned signs = 0;
    for (; scan.token.at < definition->body.length; advance(&scan.token)) {
        follow_statement(&scan);
        signs |= signs_of_token(outline, definition, &scan, depth);
        if (scan.statement.names_carrier && scan.statement.dereferences) signs |= SIGN_USES_HOST;
    }
    arena_release(&scan.scratch);
    /* A statement that allocates nothing may store what its function has allocated. */
    if (definition->function && !(signs & (SIGN_GIVES_DEVICE | SIGN_GIVES_HOST))) {
        unsigned around = signs_of(outline, definition->function, depth);
        signs |= around & (around & SIGN_GIVES_DEVICE ? SIGN_GIVES_DEVICE : SIGN_GIVES_HOST);
    }
    definition->signs[depth] = (unsigned char)(signs | SIGNS_ARE_KNOWN);
    return signs;
}

static void add_site(struct outline *outline, struct arena *arena, text_sites *sites,
                     struct definition_text *definition) {
    unsigned own_signs = signs_of(outline, definition, MACROS_ONLY);
    array_push(arena, sites,
               (struct text_site){definition->file, signs_of(outline, definition, DEEPEST_SCAN), own_signs});
}

text_sites sites_of_definitions(struct outline *outline, struct arena *arena, const char *function) {
    char room[LONGEST_KEY];
    struct text scope, key = name_key_of(function, room, &scope);
    definitions namesakes = definitions_named(&outline->functions, key);
    text_sites sites = {0};
    array_each (item, &namesakes)
        if ((*item)->file->is_private && (!(*item)->scope.length || text_equals((*item)->scope, scope)))
            add_site(outline, arena, &sites, *item);
    return sites;
}

text_sites sites_of_stores(struct outline *outline, struct arena *arena, const char *name) {
    char room[LONGEST_KEY];
    struct text class, key = name_key_of(name, room, &class);
    definitions stores = definitions_named(&outline->stores, key);
    text_sites sites = {0};
    array_each (item, &stores)
        if (may_see_members(outline, (*item)->scope, class)) add_site(outline, arena, &sites, *item);
    if (sites.count) return sites;
    definitions lists = definitions_named(&outline->lists, class);
    array_each (item, &lists) add_site(outline, arena, &sites, *item);
    return sites;
}
