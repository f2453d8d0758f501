#include "analysis/sources/includes/directives.h"

#include "analysis/compilers/libraries/target_macros.h"
#include "analysis/sources/includes/source_scan.h"
#include "support/directive.h"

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

static struct text condition_of(const struct scanner *scanner, struct directive directive) {
    struct text keyword = text_slice(directive.text, directive.keyword, skip_token(directive.text, directive.keyword));
    if (text_is(keyword, "else")) return as_text("1");
    struct text rest = copy_of(scanner, directive.operand, directive.end);
    if (!text_contains(keyword, "def")) return rest;
    return as_text(arena_format(scanner->arena, "%sdefined %s", text_contains(keyword, "ndef") ? "!" : "", rest.bytes));
}

static void open_branch(struct scanner *scanner, struct directive directive, struct branch *earlier) {
    struct branch *branch = arena_new(scanner->arena, struct branch);
    *branch =
        (struct branch){directive.begin,        directive.end,      (uint32_t)scanner->text.length,
                        .outer = scanner->open, .earlier = earlier, .condition = condition_of(scanner, directive)};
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

/* Returns whether the condition is `!defined NAME`, with or without parentheses. */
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

static void add_definition(struct scanner *scanner, struct directive directive) {
    struct text line = directive.text;
    uint32_t name = directive.operand, after = identifier_end(line, name);
    if (after == name) return;
    bool has_parameters = byte_at(line, after) == '(';
    struct macro_definition *definition = arena_new(scanner->arena, struct macro_definition);
    *definition = (struct macro_definition){
        copy_of(scanner, name, after).bytes,
        copy_of(scanner, skip_blanks(line, has_parameters ? skip_brackets(line, after) : after), directive.end),
        name,
        scanner->open,
        has_parameters,
        .is_undefinition = directive.kind == DIRECTIVE_UNDEF};
    void **last = map_slot(scanner->arena, &scanner->directives->last_definitions, definition->name, after - name);
    definition->earlier = *last;
    *last = definition;
    array_push(scanner->arena, &scanner->directives->definitions, definition);
    if (scanner->open && !definition->is_undefinition && tests_absence(scanner->open->condition, definition->name))
        scanner->open->default_for = definition->name;
}

/* If a comparison with a single word follows, this returns its end. Otherwise it returns the offset. */
static uint32_t comparison_end(struct text text, uint32_t offset) {
    uint32_t at = skip_blanks(text, offset), start = at;
    while (at < start + 2 && byte_at(text, at) && strchr("<>=!", text.bytes[at])) at++;
    uint32_t operand = skip_blanks(text, at), end = identifier_end(text, operand);
    return at > start && end > operand && strchr(")&|?;,", byte_at(text, skip_blanks(text, end))) ? end : offset;
}

static void note_word(struct scanner *scanner, struct text text, uint32_t previous, uint32_t at) {
    uint32_t end = identifier_end(text, at);
    if (!names_architecture(text_slice(text, at, end))) return;
    /* `__CUDA_ARCH__` as a later argument of a call, as in `printf`, chooses no code. */
    char next = byte_at(text, skip_blanks(text, end));
    if (text.bytes[previous] == ',' && (next == ',' || next == ')') && word_is_at(text, at, "__CUDA_ARCH__")) return;
    if (!strchr("+-*/%", text.bytes[previous])) end = comparison_end(text, end);
    array_push(scanner->arena, &scanner->directives->architecture_uses,
               (struct architecture_use){copy_of(scanner, at, end), scanner->open});
}

static void note_content(struct scanner *scanner, enum branch_content content) {
    enum branch_content *known = scanner->open ? &scanner->open->content : &scanner->directives->content;
    if (content > *known) *known = content;
}

/* Returns the end of the directive. */
static uint32_t read_directive(struct scanner *scanner, uint32_t hash) {
    struct directive directive = directive_at(scanner->text, hash);
    if (directive.kind == DIRECTIVE_IF) open_branch(scanner, directive, NULL);
    if (directive.kind == DIRECTIVE_ELSE) open_branch(scanner, directive, close_branch(scanner, hash));
    if (directive.kind == DIRECTIVE_ENDIF) close_branch(scanner, hash);
    if (is_inclusion(directive.kind)) note_content(scanner, CONTENT_INCLUDE);
    if (!changes_macro(directive.kind)) return directive.end;
    add_definition(scanner, directive);
    for (uint32_t previous = directive.operand, at; (at = next_token(directive.text, previous)) < directive.end;
         previous = at)
        note_word(scanner, directive.text, previous, at);
    return directive.end;
}

const struct directives *scan_directives(struct arena *arena, struct text text) {
    struct scanner scanner = {arena, text, arena_new(arena, struct directives), NULL};
    uint32_t at = skip_blanks(text, bom_size(text));
    for (uint32_t previous = at, end; at < text.length; previous = at, at = skip_blanks(text, end)) {
        end = text.bytes[at] == '#' ? read_directive(&scanner, at) : skip_token(text, at);
        if (text.bytes[at] == '#') continue;
        if (scanner.open) scanner.open->has_code = true;
        if (text.bytes[at] == '(') note_content(&scanner, CONTENT_FUNCTION);
        if (gpu_evidence_at(text, previous, text_slice(text, at, end))) note_content(&scanner, CONTENT_GPU_CODE);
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

bool has_only_conditional_code(const struct directives *directives) {
    enum branch_content plain = directives->content, conditional = CONTENT_NONE;
    array_each (each, &directives->branches) {
        const struct branch *branch = *each;
        enum branch_content *content = !branch->outer && branch->default_for ? &plain : &conditional;
        if (branch->content > *content) *content = branch->content;
    }
    return conditional > plain && conditional > CONTENT_INCLUDE;
}
