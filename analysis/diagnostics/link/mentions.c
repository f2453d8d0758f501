#include "analysis/diagnostics/link/mentions.h"

#include "analysis/compilers/libraries/names.h"
#include "analysis/diagnostics/link/tokens.h"
#include "support/directive.h"
#include "support/hash.h"

enum {
    ANY_SIDE_MENTIONS = MENTION_DEFINES_FUNCTION | MENTION_DEFINES_VARIABLE | MENTION_USES,
    DEVICE_MENTIONS = MENTION_DECLARES_FOR_DEVICE | MENTION_DECLARES_FOR_DEVICE_ONLY,
    /* A word's traits are the DEVICE_MENTIONS that it gives a declaration, and these four. */
    IS_MACRO = 32,
    PASTES = 64,
    NAMES_HOST = 128,
    SAYS_INLINE = 256,
    SHORTEST_PREFIX = 2,
    DEEPEST_CALL = 32,
};

static unsigned bits_of(const struct map *map, struct text word) {
    return (unsigned)(uintptr_t)map_get(map, word.bytes, word.length);
}

/* Returns whether any of the bits is new. */
static bool add_bits(struct arena *arena, struct map *map, struct text word, unsigned bits) {
    void **slot = map_slot(arena, map, word.bytes, word.length);
    uintptr_t before = (uintptr_t)*slot;
    *slot = (void *)(before | bits);
    return (before | bits) != before;
}

static void seek_key(struct sought_names *sought, struct sought_words *set, struct text key, unsigned mentions) {
    if (!add_bits(sought->arena, &set->words, key, mentions)) return;
    sought->hash = hash_bytes(sought->hash + mentions, key.bytes, key.length) | 1;
    for (size_t length = SHORTEST_PREFIX; length < key.length; length++)
        add_bits(sought->arena, &set->prefixes, (struct text){key.bytes, length}, mentions);
}

void seek_name(struct sought_names *sought, const char *name, unsigned mentions) {
    char room[LONGEST_KEY];
    struct text key = name_key_of(name, room, &(struct text){0});
    /* An operator is used without its name. */
    if (key.bytes == room && mentions & MENTION_USES) seek_everything(sought);
    seek_key(sought, &sought->plain, key, mentions);
}

static uint64_t hash_of_method(struct text class, struct text key) {
    return hash_bytes(hash_bytes(0, class.bytes, class.length), key.bytes, key.length);
}

void seek_symbol(struct sought_names *sought, const struct symbol *symbol, unsigned mentions) {
    if (!symbol->is_method) {
        seek_name(sought, symbol->name, mentions);
        return;
    }
    char room[LONGEST_KEY];
    struct text class, key = name_key_of(symbol->name, room, &class);
    seek_key(sought, &sought->of_methods, key, mentions);
    uint64_t method = hash_of_method(class, key);
    if (add_bits(sought->arena, &sought->methods, (struct text){(const char *)&method, sizeof method}, mentions))
        sought->hash = hash_number(sought->hash + mentions, method) | 1;
}

void seek_header(struct sought_names *sought, const char *path) {
    if (string_list_has(&sought->headers, path)) return;
    array_push(sought->arena, &sought->headers, path);
    sought->hash = hash_string(sought->hash, path) | 1;
}

void seek_registration(struct sought_names *sought) {
    sought->seeks_registration = true;
    sought->hash = hash_string(sought->hash, "registration") | 1;
}

void seek_everything(struct sought_names *sought) {
    sought->seeks_everything = true;
    sought->hash = hash_string(sought->hash, "everything") | 1;
}

static unsigned traits_of(const struct sought_names *sought, struct text word) {
    if (text_is(word, "__device__")) return DEVICE_MENTIONS;
    if (text_is(word, "__global__")) return MENTION_DECLARES_FOR_DEVICE;
    if (text_is(word, "inline") || text_is(word, "__forceinline__")) return SAYS_INLINE;
    return text_is(word, "__host__") ? NAMES_HOST : bits_of(&sought->macro_traits, word);
}

static unsigned traits_of_body(const struct sought_names *sought, struct text body) {
    unsigned traits = text_contains(body, "##") ? PASTES : 0;
    for (uint32_t at = skip_blanks(body, 0); at < body.length; at = next_token(body, at))
        traits |= traits_of(sought, text_slice(body, at, identifier_end(body, at)));
    /* If the macro holds a function's body, its specifiers may be on different functions. */
    if (text_contains(body, "{"))
        traits &= ~(unsigned)SAYS_INLINE;
    else if (traits & NAMES_HOST)
        traits &= ~(unsigned)MENTION_DECLARES_FOR_DEVICE_ONLY;
    return (traits & ~(unsigned)NAMES_HOST) | IS_MACRO;
}

/* The state of one scan of a file's code, or of a macro's body. */
struct scanner {
    const struct sought_names *sought;
    struct text text;
    bool is_macro_body, is_shared_header;
    unsigned *of_last_word; /* for a macro with no parameters, gets what is sought of its last word; else NULL */
    uint32_t class_end;     /* of the outermost class that the scan has entered */
    uint32_t previous;      /* the token before; UINT32_MAX at the start of a statement */
    struct statement {
        struct text scope;         /* the class or namespace before the last `::`; empty if it has no plain name */
        struct text template_name; /* before the last outermost `<` */
        unsigned open_angles;
        unsigned traits; /* of its words so far */
        bool is_expression, is_extern, is_template, is_generic, says_auto, says_class;
    } statement;
    unsigned depth;                     /* of parentheses */
    unsigned callers[DEEPEST_CALL + 1]; /* at each depth, the traits of the words before the open parentheses */
};

static unsigned caller_traits(const struct scanner *scanner) {
    return scanner->callers[scanner->depth < DEEPEST_CALL ? scanner->depth : DEEPEST_CALL];
}

static char previous_byte(const struct scanner *scanner) { return byte_at(scanner->text, scanner->previous); }

static struct text previous_word(const struct scanner *scanner) { return word_at(scanner->text, scanner->previous); }

static bool follows_type(const struct scanner *scanner) {
    char byte = previous_byte(scanner);
    if (scanner->statement.is_expression) return false;
    bool is_arrow = byte == '>' && byte_at(scanner->text, scanner->previous - 1) == '-';
    return is_identifier_byte(byte) || (!scanner->depth && !is_arrow && (byte == '*' || byte == '&' || byte == '>'));
}

static unsigned mentions_of_function(const struct scanner *scanner, uint32_t parameters) {
    struct text text = scanner->text;
    uint32_t after = after_declarator(text, parameters);
    char byte = byte_at(text, after);
    bool has_type = follows_type(scanner);
    /* An explicit instantiation looks like a declaration. */
    if (has_type && byte == ';') return scanner->statement.is_template ? MENTION_DEFINES_FUNCTION : 0;
    bool is_compared = byte == '=' && byte_at(text, after + 1) == '=';
    bool may_have_body =
        after < text.length && !is_compared && (strchr("{:#=", byte) || (byte == '-' && scanner->statement.says_auto));
    return MENTION_USES |
           (has_type || (may_have_body && !scanner->statement.is_expression) ? MENTION_DEFINES_FUNCTION : 0);
}

/* Each file that uses such a function has its own copy, so it gives no other file a symbol to call or to clash with. */
static bool is_inline(const struct scanner *scanner, uint32_t at) {
    return scanner->statement.traits & SAYS_INLINE || scanner->statement.is_generic || at < scanner->class_end;
}

/* What may be done with the name that ends here. */
static unsigned mentions_at(const struct scanner *scanner, uint32_t end) {
    struct text text = scanner->text;
    unsigned callers = caller_traits(scanner);
    unsigned traits = scanner->statement.traits | callers;
    unsigned on_device = traits & (traits & NAMES_HOST ? MENTION_DECLARES_FOR_DEVICE : DEVICE_MENTIONS);
    uint32_t next = skip_blanks(text, end);
    if (byte_at(text, next) == '<' && byte_at(text, next + 1) != '<')
        next = skip_blanks(text, skip_brackets(text, next));
    if (previous_byte(scanner) == '(' && byte_at(text, next) == ')' && byte_at(text, next_token(text, next)) == '(')
        return ANY_SIDE_MENTIONS | on_device;
    char byte = byte_at(text, next);
    /* A macro may put its argument anywhere, and so may the user of a macro that ends in the name. */
    if (scanner->is_macro_body && next >= text.length) return ANY_SIDE_MENTIONS | DEVICE_MENTIONS;
    if (byte != '(' && callers & IS_MACRO) return ANY_SIDE_MENTIONS | on_device;
    bool is_declared_variable = scanner->statement.is_extern && (byte == ';' || byte == ',');
    unsigned variable = (scanner->statement.is_expression && previous_byte(scanner) != ',') || is_declared_variable
                            ? 0
                            : MENTION_DEFINES_VARIABLE;
    if (byte != '(') return variable | (follows_type(scanner) && on_device ? 0 : MENTION_USES);
    unsigned function = mentions_of_function(scanner, next);
    bool is_call = scanner->statement.is_expression || (scanner->depth && function == MENTION_USES);
    if (!is_inline(scanner, end)) return variable | function | (is_call ? 0 : on_device);
    return variable | (scanner->is_shared_header ? function & MENTION_USES : function);
}

static bool registers_memory(struct text word) {
    char name[LONGEST_KEY];
    if (word.length >= sizeof name) return false;
    memcpy(name, word.bytes, word.length);
    name[word.length] = '\0';
    const char *letters = library_memory_use(name).letters;
    return letters && strchr(letters, MADE_ACCESSIBLE);
}

static bool may_be_pasted(const struct scanner *scanner, uint32_t end) {
    char next = byte_at(scanner->text, skip_blanks(scanner->text, end));
    return next == '#' ? scanner->is_macro_body : (next == ',' || next == ')') && caller_traits(scanner) & PASTES;
}

/* Outside its class, a method is defined under the class's name, unless a macro puts the two together. */
static bool may_name_method(const struct scanner *scanner) {
    char before = previous_byte(scanner);
    if (!before) return scanner->is_macro_body;
    return before == ':' || before == '~' || (caller_traits(scanner) & IS_MACRO && (before == '(' || before == ','));
}

static unsigned sought_of_method(const struct scanner *scanner, struct text key) {
    const struct sought_names *sought = scanner->sought;
    struct text scope = scanner->statement.scope;
    unsigned of_any_class = bits_of(&sought->of_methods.words, key);
    if (!of_any_class || scanner->is_macro_body || !strchr(":~", previous_byte(scanner)) || !scope.length ||
        traits_of(sought, scope) & IS_MACRO)
        return of_any_class;
    uint64_t method = hash_of_method(scope, key);
    return bits_of(&sought->methods, (struct text){(const char *)&method, sizeof method});
}

static unsigned sought_mentions_at(const struct scanner *scanner, uint32_t at) {
    const struct sought_names *sought = scanner->sought;
    char room[LONGEST_KEY];
    uint32_t end = 0;
    struct text key = name_key_at(scanner->text, at, room, &end);
    unsigned whole = bits_of(&sought->plain.words, key) | bits_of(&sought->macro_aliases, key);
    unsigned part = bits_of(&sought->plain.prefixes, key);
    if (may_name_method(scanner)) whole |= sought_of_method(scanner, key);
    if (previous_byte(scanner) == ':') part |= bits_of(&sought->of_methods.prefixes, key);
    if (scanner->of_last_word && skip_blanks(scanner->text, end) >= scanner->text.length) {
        *scanner->of_last_word = whole;
        whole = 0;
    }
    unsigned mentions = bits_of(&sought->macro_mentions, key) | (whole ? whole & mentions_at(scanner, end) : 0);
    if (part && may_be_pasted(scanner, end))
        mentions |=
            part & (ANY_SIDE_MENTIONS | ((scanner->statement.traits | caller_traits(scanner)) & DEVICE_MENTIONS));
    return mentions | (sought->seeks_registration && registers_memory(key) ? MENTION_USES : 0);
}

static void take_word(struct scanner *scanner, struct text word) {
    struct statement *statement = &scanner->statement;
    statement->traits |= traits_of(scanner->sought, word) & (DEVICE_MENTIONS | NAMES_HOST | SAYS_INLINE);
    statement->is_extern |= text_is(word, "extern");
    statement->is_template |= text_is(word, "template");
    statement->says_class |= text_is(word, "class") || text_is(word, "struct");
    statement->says_auto |= text_is(word, "auto");
    statement->is_expression |=
        text_is(word, "return") || text_is(word, "else") || text_is(word, "do") || text_is(word, "throw");
}

static void take_symbol(struct scanner *scanner, uint32_t at) {
    char symbol = scanner->text.bytes[at];
    struct statement *statement = &scanner->statement;
    bool is_operator = strchr("=?+/|%!", symbol) || (symbol == '<' && previous_byte(scanner) == '<');
    statement->is_expression |= is_operator && !scanner->depth && !statement->is_template;
    if (symbol == '<' && text_is(previous_word(scanner), "template"))
        statement->is_generic = byte_at(scanner->text, next_token(scanner->text, at)) != '>';
    if (symbol == '{' && statement->says_class && at >= scanner->class_end && !scanner->is_macro_body)
        scanner->class_end = end_of_block(scanner->text, at);
    if (symbol == '<' && !statement->open_angles++) statement->template_name = previous_word(scanner);
    if (symbol == '>' && statement->open_angles) statement->open_angles--;
    if (symbol == ':' && previous_byte(scanner) != ':')
        statement->scope = previous_byte(scanner) == '>' ? statement->template_name : previous_word(scanner);
    if (symbol == ')' && scanner->depth) scanner->depth--;
    if (symbol != '(' || ++scanner->depth > DEEPEST_CALL) return;
    scanner->callers[scanner->depth] =
        traits_of(scanner->sought, previous_word(scanner)) | (scanner->callers[scanner->depth - 1] & PASTES);
}

static unsigned scan(struct scanner scanner) {
    struct text text = scanner.text;
    unsigned mentions = 0;
    scanner.previous = UINT32_MAX;
    for (uint32_t at = skip_blanks(text, 0), end; at < text.length; at = skip_blanks(text, end)) {
        char byte = text.bytes[at];
        end = scanner.is_macro_body ? skip_token(text, at) : skip_token_or_directive(text, at);
        if (byte == '#' && !scanner.is_macro_body) continue;
        if (is_identifier_byte(byte)) {
            take_word(&scanner, text_slice(text, at, end));
            mentions |= sought_mentions_at(&scanner, at);
        } else {
            take_symbol(&scanner, at);
        }
        scanner.previous = at;
        if (byte != '{' && byte != '}' && byte != ';') continue;
        scanner.statement = (struct statement){0};
        scanner.previous = UINT32_MAX;
        scanner.depth = 0;
    }
    return mentions;
}

unsigned mentions_in(const struct sought_names *sought, struct text code) {
    return scan((struct scanner){sought, .text = code});
}

unsigned mentions_in_shared_header(const struct sought_names *sought, struct text code) {
    return scan((struct scanner){sought, code, .is_shared_header = true});
}

/* A macro may be defined before those that it names, so this repeats until nothing more is learnt. */
void seek_through_macros(struct sought_names *sought, const macro_list *macros) {
    for (bool has_learnt = true; has_learnt;) {
        has_learnt = false;
        array_each (macro, macros) {
            struct text name = as_text((*macro)->name), body = (*macro)->body;
            has_learnt |= add_bits(sought->arena, &sought->macro_traits, name, traits_of_body(sought, body));
            unsigned aliased = 0;
            unsigned mentions = scan((struct scanner){sought, body, .is_macro_body = true,
                                                      .of_last_word = (*macro)->has_parameters ? NULL : &aliased});
            has_learnt |= aliased && add_bits(sought->arena, &sought->macro_aliases, name, aliased);
            has_learnt |= mentions && add_bits(sought->arena, &sought->macro_mentions, name, mentions);
        }
    }
}
