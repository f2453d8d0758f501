#include "server/project/scripts/make/syntax.h"

#include "analysis/compilers/toolchain/words.h"
#include "server/project/scripts/run.h"
#include "support/buffer.h"

struct parser {
    struct arena *arena;
    const char *next; /* the start of the next line */
    unsigned next_line;
    char recipe_prefix;
    unsigned depth; /* of open conditionals */

    /* These describe the line at hand, with its continuations joined. */
    const char *start;
    unsigned line;
    const char *whole;
    const char *code; /* without its comment and its indentation */
};

static bool is_blank(char byte) { return byte && strchr(MAKE_BLANKS, byte); }
static const char *skip_blanks(const char *text) { return text + strspn(text, MAKE_BLANKS); }

char *make_trimmed(struct arena *arena, struct text text) {
    while (text.length && is_blank(*text.bytes)) text = (struct text){text.bytes + 1, text.length - 1};
    while (text.length && is_blank(text.bytes[text.length - 1])) text.length--;
    return arena_copy(arena, text.bytes, text.length);
}

size_t make_reference_length(struct text text) {
    if (text.length < 2) return text.length;
    char open = text.bytes[1], close = open == '(' ? ')' : '}';
    if (open != '(' && open != '{') return 2;
    size_t length = 2;
    for (size_t depth = 1; depth && length < text.length; length++)
        depth += (size_t)(text.bytes[length] == open) - (text.bytes[length] == close);
    return length;
}

/* Returns the first of the marks that stands outside any reference, or else the end of the text. */
static const char *find_mark(const char *text, const char *marks) {
    const char *end = text + strlen(text);
    while (text < end && !strchr(marks, *text))
        text += *text == '$' ? make_reference_length((struct text){text, (size_t)(end - text)}) : 1;
    return text;
}

static const char *between(const struct parser *parser, const char *begin, const char *end) {
    return make_trimmed(parser->arena, (struct text){begin, (size_t)(end - begin)});
}

static const char *without_comment(struct arena *arena, const char *line) {
    char *code = arena_alloc(arena, strlen(line) + 1), *out = code;
    for (const char *end = line + strlen(line); line < end && *line != '#';) {
        line += starts_with(line, "\\#");
        size_t length = *line == '$' ? make_reference_length((struct text){line, (size_t)(end - line)}) : 1;
        out = mempcpy(out, line, length);
        line += length;
    }
    return code;
}

/* Returns false at the end of the script. */
static bool advance(struct parser *parser) {
    parser->start = parser->next;
    parser->line = parser->next_line;
    struct buffer joined = {0};
    for (bool continues = true; continues;) {
        const char *at = joined.length ? parser->next + strspn(parser->next, " \t") : parser->next;
        size_t length = strcspn(at, "\r\n"), backslashes = 0;
        parser->next = at + length + (starts_with(at + length, "\r\n") ? 2 : at[length] != '\0');
        parser->next_line++;
        while (backslashes < length && at[length - 1 - backslashes] == '\\') backslashes++;
        continues = backslashes % 2;
        length -= continues;
        while (continues && length > 1 && is_blank(at[length - 1])) length--;
        buffer_add(&joined, at, length);
        if (continues && !(length && at[length - 1] == ' ')) buffer_add_byte(&joined, ' ');
    }
    parser->whole = buffer_finish(&joined, parser->arena);
    parser->code = skip_blanks(without_comment(parser->arena, parser->whole));
    return *parser->start;
}

/* Moves past the keyword if the text starts with it. A variable may have a keyword's name, as in `include = src`. */
static bool take_keyword(const char **text, const char *keyword) {
    if (!starts_with(*text, keyword)) return false;
    const char *after = *text + strlen(keyword), *rest = skip_blanks(after);
    if ((rest == after && *rest && *rest != '(') || word_starts_with_any(rest, "= : += ?= !=")) return false;
    *text = rest;
    return true;
}

static const char *take_modifiers(const char *text, struct make_assignment *assignment) {
    for (;;) {
        if (take_keyword(&text, "override"))
            assignment->overrides = true;
        else if (take_keyword(&text, "export"))
            assignment->exports = true;
        else if (!take_keyword(&text, "private"))
            return text;
    }
}

/* Returns false if the text is no assignment. */
static bool parse_assignment(const struct parser *parser, const char *text, struct make_assignment *assignment) {
    const char *mark = find_mark(text, ":=;"), *sign = mark + strspn(mark, ":");
    if (*sign != '=') return false;
    switch (mark < sign ? ':' : mark > text ? mark[-1] : '=') {
    case ':': assignment->kind = ASSIGN_SIMPLE; break;
    case '+': assignment->kind = ASSIGN_APPEND, mark--; break;
    case '?': assignment->kind = ASSIGN_IF_UNDEFINED, mark--; break;
    case '!': assignment->kind = ASSIGN_SHELL, mark--; break;
    default: assignment->kind = ASSIGN_RECURSIVE; break;
    }
    assignment->name = between(parser, text, mark);
    assignment->value = skip_blanks(sign + 1);
    assignment->has_reference = strchr(sign, '$') || assignment->kind == ASSIGN_SHELL;
    return true;
}

static void parse_define(struct parser *parser, const char *heading, struct make_assignment *assignment) {
    if (!parse_assignment(parser, heading, assignment))
        assignment->name = make_trimmed(parser->arena, as_text(heading));
    struct buffer body = {0};
    for (unsigned depth = 1, lines = 0; advance(parser); lines++) {
        const char *code = parser->code;
        depth += take_keyword(&code, "define");
        if (take_keyword(&code, "endef") && --depth == 0) break;
        buffer_format(&body, "%s%s", lines ? "\n" : "", parser->whole);
    }
    assignment->value = buffer_finish(&body, parser->arena);
}

static void parse_rule(const struct parser *parser, const char *colon, struct make_statement *statement) {
    statement->text = between(parser, parser->code, colon - (colon > parser->code && colon[-1] == '&'));
    const char *rest = skip_blanks(colon + strspn(colon, ":")), *semicolon = find_mark(rest, ";");
    statement->assignment = (struct make_assignment){0};
    bool assigns = parse_assignment(parser, take_modifiers(rest, &statement->assignment), &statement->assignment);
    statement->kind = assigns ? MAKE_TARGET_ASSIGNMENT : MAKE_RULE;
    statement->prerequisites = between(parser, rest, semicolon);
    if (*semicolon) statement->first_command = semicolon + 1;
}

/* Returns the end of an operand in `(left,right)`, which may hold parentheses of its own. */
static const char *operand_end(const char *at, char closer) {
    for (long depth = 0; *at && (*at != closer || depth > 0); at++) depth += (*at == '(') - (*at == ')');
    return at;
}

static const char *take_operand(const struct parser *parser, const char **cursor, char closer) {
    const char *open = skip_blanks(*cursor);
    if (!*open) return "";
    const char *close = closer ? operand_end(open + 1, closer) : strchrnul(open + 1, *open);
    *cursor = close + (!closer && *close);
    return between(parser, open + 1, close);
}

static void parse_branch(struct parser *parser, struct make_branch *branch);

/* Reads up to the `endif`. Returns false if `code` opens no conditional. */
static bool parse_conditional(struct parser *parser, const char *code, struct make_statement *statement) {
    bool is_about_name = starts_with(code, "ifdef") || starts_with(code, "ifndef");
    bool wants_same = take_keyword(&code, "ifeq") || take_keyword(&code, "ifndef");
    if (!wants_same && !take_keyword(&code, "ifneq") && !take_keyword(&code, "ifdef")) return false;
    if (parser->depth >= SCRIPT_DEPTH_LIMIT) return false;
    struct make_conditional *conditional = arena_new(parser->arena, struct make_conditional);
    *statement = (struct make_statement){MAKE_CONDITIONAL, parser->line, .conditional = conditional};
    bool has_parentheses = *code == '(';
    conditional->left = is_about_name ? make_trimmed(parser->arena, as_text(code))
                                      : take_operand(parser, &code, has_parentheses ? ',' : '\0');
    if (!is_about_name) conditional->right = take_operand(parser, &code, has_parentheses ? ')' : '\0');

    parser->depth++;
    parse_branch(parser, wants_same ? &conditional->if_same : &conditional->if_different);
    struct make_branch *otherwise = wants_same ? &conditional->if_different : &conditional->if_same;
    code = parser->code;
    if (take_keyword(&code, "else")) {
        const char *start = parser->start;
        otherwise->first = arena_new(parser->arena, struct make_statement);
        if (!parse_conditional(parser, code, otherwise->first)) parse_branch(parser, otherwise);
        otherwise->text = (struct text){start, (size_t)(parser->start - start)};
    }
    parser->depth--;
    return true;
}

static bool parse_directive(const char *code, struct make_statement *statement) {
    static const struct {
        const char *keyword;
        enum make_statement_kind kind;
    } directives[] = {{"include", MAKE_INCLUDE},           {"-include", MAKE_OPTIONAL_INCLUDE},
                      {"sinclude", MAKE_OPTIONAL_INCLUDE}, {"vpath", MAKE_VPATH},
                      {"unexport", MAKE_UNEXPORT},         {"undefine", MAKE_UNDEFINE}};
    for (size_t index = 0; index < COUNT_OF(directives); index++) {
        if (!take_keyword(&code, directives[index].keyword)) continue;
        statement->kind = directives[index].kind;
        statement->text = code;
        return true;
    }
    return false;
}

static void parse_statement(struct parser *parser, struct make_statement *statement) {
    if (parse_conditional(parser, parser->code, statement)) return;
    statement->line = parser->line;
    if (*parser->whole == parser->recipe_prefix) statement->as_recipe = parser->whole + 1;
    struct make_assignment *assignment = &statement->assignment;
    const char *code = statement->text = take_modifiers(parser->code, assignment), *colon = find_mark(code, ":");
    if (parse_directive(code, statement)) return;
    if (take_keyword(&code, "define")) {
        statement->kind = MAKE_ASSIGNMENT;
        parse_define(parser, code, assignment);
    } else if (parse_assignment(parser, code, assignment)) {
        statement->kind = MAKE_ASSIGNMENT;
        if (equals(assignment->name, ".RECIPEPREFIX"))
            parser->recipe_prefix = *(*assignment->value ? assignment->value : "\t");
    } else if (*colon) {
        parse_rule(parser, colon, statement);
    } else if (assignment->exports) {
        statement->kind = MAKE_EXPORT;
    }
}

/* Stops at the `else` or `endif` that ends the branch, which stays the line at hand. */
static void parse_branch(struct parser *parser, struct make_branch *branch) {
    *branch = (struct make_branch){.text.bytes = parser->next};
    for (struct make_statement **last = &branch->first; advance(parser);) {
        const char *code = parser->code;
        if (parser->depth && (take_keyword(&code, "else") || take_keyword(&code, "endif"))) break;
        if (!*code) continue;
        branch->stops_build |= word_starts_with_any(code, "$(error ${error");
        *last = arena_new(parser->arena, struct make_statement);
        parse_statement(parser, *last);
        last = &(*last)->next;
    }
    branch->text.length = (size_t)(parser->start - branch->text.bytes);
}

struct make_statement *make_parse(struct arena *arena, const char *script) {
    struct parser parser = {arena, script, .next_line = 1, .recipe_prefix = '\t'};
    struct make_branch whole;
    parse_branch(&parser, &whole);
    return whole.first;
}
