#include "analysis/sources/includes/directives.h"

#include "analysis/compilers/libraries/target_macros.h"
#include "support/lexer.h"

struct scanner {
    struct arena *arena;
    struct text text;
    struct directives *directives;
    struct branch *open;
};

static struct text copy_of(const struct scanner *scanner, uint32_t begin, uint32_t end) {
    struct text text = text_slice(scanner->text, begin, end);
    return (struct text){arena_copy(scanner->arena, text.bytes, text.length), text.length};
}

static struct text condition_of(const struct scanner *scanner, uint32_t keyword, uint32_t end) {
    struct text line = text_slice(scanner->text, 0, end);
    if (word_is_at(line, keyword, "else")) return (struct text){"1", 1};
    struct text rest = copy_of(scanner, next_token(line, keyword), end);
    if (word_is_at(line, keyword, "if") || word_is_at(line, keyword, "elif")) return rest;
    bool is_negated = word_is_at(line, keyword, "ifndef") || word_is_at(line, keyword, "elifndef");
    const char *test = arena_format(scanner->arena, "%sdefined %s", is_negated ? "!" : "", rest.bytes);
    return as_text(test);
}

static void open_branch(struct scanner *scanner, uint32_t hash, uint32_t end, struct branch *earlier) {
    struct branch *branch = arena_new(scanner->arena, struct branch);
    *branch = (struct branch){hash,
                              end,
                              (uint32_t)scanner->text.length,
                              condition_of(scanner, next_token(scanner->text, hash), end),
                              scanner->open,
                              .earlier = earlier};
    if (earlier) earlier->later = branch;
    array_push(scanner->arena, &scanner->directives->branches, scanner->open = branch);
}

static struct branch *close_branch(struct scanner *scanner, uint32_t hash) {
    struct branch *closed = scanner->open;
    if (!closed) return NULL;
    closed->end = hash;
    scanner->open = (struct branch *)closed->outer;
    if (scanner->open) scanner->open->has_code |= closed->has_code;
    return closed;
}

/* `!defined NAME`, with or without parentheses. */
static bool tests_absence(struct text condition, const char *name) {
    uint32_t at = skip_blanks(condition, 0);
    if (byte_at(condition, at) != '!' || !word_is_at(condition, next_token(condition, at), "defined")) return false;
    at = next_token(condition, next_token(condition, at));
    bool has_parentheses = byte_at(condition, at) == '(';
    if (has_parentheses) at = next_token(condition, at);
    if (!word_is_at(condition, at, name)) return false;
    at = next_token(condition, at);
    return (has_parentheses ? next_token(condition, at) : at) >= condition.length;
}

static void add_definition(struct scanner *scanner, uint32_t keyword, uint32_t end) {
    struct text line = text_slice(scanner->text, 0, end);
    uint32_t name = next_token(line, keyword), after = identifier_end(line, name);
    if (after == name) return;
    bool has_parameters = byte_at(line, after) == '(';
    struct macro_definition *definition = arena_new(scanner->arena, struct macro_definition);
    *definition = (struct macro_definition){
        copy_of(scanner, name, after).bytes,
        copy_of(scanner, skip_blanks(line, has_parameters ? skip_brackets(line, after) : after), end),
        name,
        scanner->open,
        has_parameters,
        .is_undefinition = word_is_at(line, keyword, "undef")};
    void **last = map_slot(scanner->arena, &scanner->directives->last_definitions, definition->name, after - name);
    definition->earlier = *last;
    *last = definition;
    array_push(scanner->arena, &scanner->directives->definitions, definition);
    if (scanner->open && !definition->is_undefinition && tests_absence(scanner->open->condition, definition->name))
        scanner->open->default_for = definition->name;
}

/* Past a comparison's operator and its one word, if just those follow; else the offset itself. */
static uint32_t comparison_end(struct text text, uint32_t offset) {
    uint32_t at = skip_blanks(text, offset), start = at;
    while (at < start + 2 && byte_at(text, at) && strchr("<>=!", text.bytes[at])) at++;
    uint32_t operand = skip_blanks(text, at), end = identifier_end(text, operand);
    return at > start && end > operand && strchr(")&|?;,", byte_at(text, skip_blanks(text, end))) ? end : offset;
}

static void note_word(struct scanner *scanner, struct text text, uint32_t previous, uint32_t at) {
    uint32_t end = identifier_end(text, at);
    if (!names_architecture(text_slice(text, at, end))) return;
    /* A later argument of a call, as for printing it, chooses nothing. */
    char next = byte_at(text, skip_blanks(text, end));
    if (text.bytes[previous] == ',' && (next == ',' || next == ')') && word_is_at(text, at, "__CUDA_ARCH__")) return;
    if (!strchr("+-*/%", text.bytes[previous])) end = comparison_end(text, end);
    array_push(scanner->arena, &scanner->directives->architecture_uses,
               (struct architecture_use){copy_of(scanner, at, end), scanner->open});
}

static void read_directive(struct scanner *scanner, uint32_t hash, uint32_t end) {
    struct text line = text_slice(scanner->text, 0, end);
    uint32_t keyword = next_token(line, hash);
    struct text word = text_slice(line, keyword, identifier_end(line, keyword));
    if (text_is(word, "if") || text_is(word, "ifdef") || text_is(word, "ifndef")) {
        open_branch(scanner, hash, end, NULL);
    } else if (text_is(word, "else") || text_is(word, "elif") || text_is(word, "elifdef") ||
               text_is(word, "elifndef")) {
        open_branch(scanner, hash, end, close_branch(scanner, hash));
    } else if (text_is(word, "endif")) {
        close_branch(scanner, hash);
    } else if (text_is(word, "define") || text_is(word, "undef")) {
        add_definition(scanner, keyword, end);
        for (uint32_t previous = next_token(line, keyword), at; (at = next_token(line, previous)) < end; previous = at)
            note_word(scanner, line, previous, at);
    }
}

const struct directives *scan_directives(struct arena *arena, struct text text) {
    struct scanner scanner = {arena, text, arena_new(arena, struct directives), NULL};
    uint32_t at = skip_blanks(text, (uint32_t)(text.length - text_without_bom(text).length));
    for (uint32_t previous = at, end; at < text.length; previous = at, at = skip_blanks(text, end)) {
        end = text.bytes[at] == '#' ? directive_end(text, at) : skip_token(text, at);
        if (text.bytes[at] == '#') {
            read_directive(&scanner, at, end);
            continue;
        }
        if (scanner.open) scanner.open->has_code = true;
        note_word(&scanner, text, previous, at);
    }
    return scanner.directives;
}

const struct branch *branch_at(const struct directives *directives, uint32_t offset) {
    size_t low = 0, high = directives->branches.count;
    while (low < high) {
        size_t middle = low + ((high - low) / 2);
        if (directives->branches.items[middle]->body <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    const struct branch *branch = low ? directives->branches.items[low - 1] : NULL;
    while (branch && branch->end <= offset) branch = branch->outer;
    return branch;
}

uint32_t group_end(const struct branch *branch) {
    while (branch->later) branch = branch->later;
    return branch->end;
}
