#include "analysis/driver/layers/preamble.h"

#include "support/buffer.h"
#include "support/file.h"
#include "support/lexer.h"
#include "support/path.h"

enum { WIDE_LEVELS_LIMIT = 4 };

/* These stay in the file, where they have the same effect on it. */
static bool is_local_pragma(struct text text, uint32_t word) {
    struct text line = text_slice(text, word, line_end(text, word));
    return word_is_at(text, word, "once") || word_is_at(text, word, "warning") || text_contains(line, "diag");
}

/* Past an include guard's two lines, which must stay in the file; or `offset` if there are none. */
static uint32_t skip_include_guard(struct text text, uint32_t offset) {
    uint32_t keyword = next_token(text, offset), name = next_token(text, keyword);
    if (byte_at(text, offset) != '#' || !word_is_at(text, keyword, "ifndef")) return offset;
    uint32_t second = next_token(text, name), defined = next_token(text, next_token(text, second));
    uint32_t length = identifier_end(text, name) - name;
    if (byte_at(text, second) != '#' || !word_is_at(text, next_token(text, second), "define") ||
        directive_end(text, second) != defined + length || memcmp(text.bytes + name, text.bytes + defined, length) != 0)
        return offset;
    /* `#ifndef X #define X #endif` sets a default, and is no guard. */
    uint32_t third = skip_blanks(text, defined + length);
    return word_is_at(text, next_token(text, third), "endif") ? offset : third;
}

static bool opens_condition(struct text text, uint32_t keyword) {
    return word_is_at(text, keyword, "if") || word_is_at(text, keyword, "ifdef") || word_is_at(text, keyword, "ifndef");
}

static bool is_other_branch(struct text text, uint32_t keyword) {
    return byte_at(text, keyword) == 'e' && byte_at(text, keyword + 1) == 'l';
}

/* A wide #if stays in the file, but tests this macro in place of a condition that the includes may have changed. */
static const char *wide_macro(unsigned level) {
    static const char *const names[WIDE_LEVELS_LIMIT] = {"$", "$2", "$3", "$4"};
    return names[level - 1];
}

struct open_condition {
    size_t directive;
    size_t other_branch; /* the index of its first #else or #elif; 0 if there is none */
};

typedef ARRAY(struct open_condition) open_conditions;

/* Past the declarations that go from here to the next directive; 0 if they cannot be precompiled. A template may have
 * to be reworded when it is instantiated, and a pragma of nvcc's is about what follows it. */
static uint32_t code_end(struct text file, uint32_t at, uint32_t limit) {
    long depth = 0;
    uint32_t end = 0;
    while (at < file.length && end <= limit && depth >= 0 && !word_is_at(file, at, "template")) {
        char byte = file.bytes[at];
        if (byte == '#' && depth == 0) return strchr(";}", file.bytes[end - 1]) ? end : 0;
        if (byte == '#' && !word_is_at(file, next_token(file, next_token(file, at)), "unroll")) break;
        depth += (byte == '{' || byte == '(') - (byte == '}' || byte == ')');
        end = byte == '#' ? directive_end(file, at) : skip_token(file, at);
        at = skip_blanks(file, end);
    }
    return 0;
}

static bool read_code(struct arena *arena, struct preamble *preamble, uint32_t begin) {
    uint32_t room = PREAMBLE_CODE_LIMIT;
    array_each (earlier, &preamble->directives) room -= earlier->is_code ? earlier->end - earlier->begin : 0;
    uint32_t end = code_end(preamble->file, begin, begin + room);
    if (!end) return false;
    const char *text = arena_format(arena, "/*%u*/%.*s", begin, (int)(end - begin), preamble->file.bytes + begin);
    if (memchr(preamble->file.bytes + begin, 0, end - begin)) return false;
    array_push(arena, &preamble->directives, (struct directive){begin, end, {text, strlen(text)}, .is_code = true});
    return true;
}

static open_conditions read_directives(struct arena *arena, struct preamble *preamble) {
    struct text file = preamble->file;
    uint32_t start = (uint32_t)(file.length - text_without_bom(file).length);
    open_conditions open = {0};
    for (uint32_t at = skip_include_guard(file, skip_blanks(file, start)); at < file.length;) {
        if (file.bytes[at] != '#') {
            if (open.count || !read_code(arena, preamble, at)) break;
            at = skip_blanks(file, array_last(&preamble->directives)->end);
        }
        uint32_t keyword = next_token(file, at), word = next_token(file, keyword);
        struct directive directive = {.begin = at, .end = directive_end(file, at), .is_conditional = open.count > 0};
        directive.text = text_slice(file, directive.begin, directive.end);
        at = skip_blanks(file, directive.end);
        bool is_pragma = word_is_at(file, keyword, "pragma"), is_end = word_is_at(file, keyword, "endif");
        if (is_pragma && !open.count && is_local_pragma(file, word)) continue;
        if (is_pragma && !word_is_at(file, word, "warning") && !word_is_at(file, word, "comment")) break;
        if (word_is_at(file, keyword, "line") || (!open.count && (is_end || is_other_branch(file, keyword)))) break;
        size_t index = preamble->directives.count;
        if (open.count && is_other_branch(file, keyword) && !array_last(&open)->other_branch)
            array_last(&open)->other_branch = index;
        if (opens_condition(file, keyword)) array_push(arena, &open, (struct open_condition){index, 0});
        open.count -= is_end;
        array_push(arena, &preamble->directives, directive);
    }
    return open;
}

/* Only the first branch of each is precompiled, and only if its first line has room for the new test. */
static void mark_wide_conditions(struct arena *arena, struct preamble *preamble, const open_conditions *open) {
    for (unsigned level = 1; level <= open->count; level++) {
        struct open_condition condition = open->items[level - 1];
        if (condition.directive >= preamble->directives.count) return;
        struct directive *directive = &preamble->directives.items[condition.directive];
        uint32_t line = line_end(preamble->file, directive->begin);
        uint32_t room = (line < directive->end ? line : directive->end) - directive->begin;
        if (level > WIDE_LEVELS_LIMIT || room < strlen("#if ") + strlen(wide_macro(level))) {
            preamble->directives.count = condition.directive;
            return;
        }
        const char *text = arena_format(arena, "%.*s\n#define %s 1", (int)directive->text.length, directive->text.bytes,
                                        wide_macro(level));
        directive->text = as_text(text);
        directive->wide_level = level;
        if (condition.other_branch && condition.other_branch < preamble->directives.count)
            preamble->directives.count = condition.other_branch;
    }
}

static void mark_groups(struct preamble *preamble) {
    bool has_include = false;
    int depth = 0;
    array_each (directive, &preamble->directives) {
        if (directive->is_code) continue;
        uint32_t keyword = next_token(preamble->file, directive->begin);
        depth += (opens_condition(preamble->file, keyword) && !directive->wide_level) -
                 word_is_at(preamble->file, keyword, "endif");
        has_include |= word_is_at(preamble->file, keyword, "include");
        directive->ends_group = depth == 0 && has_include;
        has_include &= !directive->ends_group;
    }
}

struct preamble preamble_scan(struct arena *arena, struct text file) {
    struct preamble preamble = {.file = file};
    open_conditions open = read_directives(arena, &preamble);
    mark_wide_conditions(arena, &preamble, &open);
    mark_groups(&preamble);
    preamble_cut_before(&preamble, preamble.directives.count);
    return preamble;
}

size_t preamble_plain_count(const struct preamble *preamble) {
    array_each (directive, &preamble->directives)
        if (directive->is_code || directive->wide_level) return (size_t)(directive - preamble->directives.items);
    return preamble->directives.count;
}

/* With its opening quote or bracket; NULL unless the directive is an #include of a written name. */
static const char *included_name(struct arena *arena, struct text directive) {
    uint32_t keyword = next_token(directive, 0), open = next_token(directive, keyword);
    if (byte_at(directive, 0) != '#' || !word_is_at(directive, keyword, "include") ||
        (byte_at(directive, open) != '"' && byte_at(directive, open) != '<'))
        return NULL;
    char *name = arena_copy(arena, directive.bytes + open, directive.length - open);
    name[1 + strcspn(name + 1, "\">")] = '\0';
    return name;
}

bool directive_names_file(struct arena *arena, const struct directive *directive, const char *path) {
    const char *name = included_name(arena, directive->text);
    if (!name++) return false;
    for (const char *dots; (dots = strstr(name, "./"));) name = dots + 2;
    return path_ends_in(path, name);
}

void preamble_descend(struct arena *arena, struct preamble *preamble, const char *path, struct text header) {
    size_t index = 0;
    while (index < preamble->directives.count && !preamble->directives.items[index].is_inner &&
           !directive_names_file(arena, &preamble->directives.items[index], path))
        index++;
    if (index == preamble->directives.count || preamble->directives.items[index].is_inner) return;
    struct preamble inner =
        preamble->directives.items[index].is_conditional ? (struct preamble){0} : preamble_scan(arena, header);
    preamble->directives.count = index;
    preamble->inner_path = path;
    preamble->inner_file = header;
    array_each (directive, &inner.directives) {
        if (directive->is_code) break;
        const char *name = included_name(arena, directive->text);
        const char *beside =
            name && *name == '"' ? arena_format(arena, "%s/%s", path_parent(arena, path), name + 1) : NULL;
        if (beside && file_is_regular(beside)) {
            const char *text = arena_format(arena, "#include \"%s\"", beside);
            directive->text = as_text(text);
        }
        directive->is_inner = true;
        array_push(arena, &preamble->directives, *directive);
    }
    preamble_cut_before(preamble, preamble->directives.count);
}

void preamble_cut_before(struct preamble *preamble, size_t index) {
    if (index > preamble->directives.count) index = preamble->directives.count;
    while (index > 0 && !preamble->directives.items[index - 1].ends_group) index--;
    preamble->directives.count = index;
}

struct text preamble_text(struct arena *arena, const struct preamble *preamble) {
    struct buffer text = {0};
    array_each (directive, &preamble->directives) {
        buffer_add(&text, directive->text.bytes, directive->text.length);
        buffer_add_byte(&text, '\n');
    }
    array_each (directive, &preamble->directives)
        if (directive->wide_level) buffer_add_string(&text, "#endif\n");
    size_t length = text.length;
    return (struct text){buffer_finish(&text, arena), length};
}

size_t preamble_directive_at(const struct preamble *preamble, uint32_t offset) {
    size_t index = 0;
    for (; index + 1 < preamble->directives.count; index++) {
        uint32_t length = (uint32_t)preamble->directives.items[index].text.length + 1;
        if (offset < length) break;
        offset -= length;
    }
    return index;
}

struct excerpts preamble_excerpts(struct arena *arena, const struct preamble *preamble) {
    struct excerpts excerpts = {0};
    uint32_t end = 0;
    array_each (directive, &preamble->directives) {
        end += (uint32_t)directive->text.length;
        if (directive->is_code)
            array_push(arena, &excerpts.parts,
                       (struct excerpt){end - (directive->end - directive->begin), end, directive->begin});
        end++;
    }
    return excerpts;
}

static char *blanked(struct arena *arena, const struct preamble *preamble, struct text file, bool is_inner) {
    char *bytes = arena_copy(arena, file.bytes, file.length);
    array_each (directive, &preamble->directives) {
        if (directive->is_inner != is_inner) continue;
        for (uint32_t at = directive->begin; at < directive->end; at++)
            if (bytes[at] != '\n' && bytes[at] != '\r') bytes[at] = ' ';
        if (!directive->wide_level) continue;
        const char *test = arena_format(arena, "#if %s", wide_macro(directive->wide_level));
        memcpy(bytes + directive->begin, test, strlen(test)); // NOLINT(bugprone-not-null-terminated-result)
    }
    return bytes;
}

char *preamble_remainder(struct arena *arena, const struct preamble *preamble) {
    return blanked(arena, preamble, preamble->file, false);
}

char *preamble_inner_remainder(struct arena *arena, const struct preamble *preamble) {
    return blanked(arena, preamble, preamble->inner_file, true);
}

struct text with_conditions_closed(struct arena *arena, struct text start) {
    long open = 0;
    for (uint32_t at = skip_blanks(start, 0); at < start.length; at = next_token(start, at))
        if (start.bytes[at] == '#')
            open += opens_condition(start, next_token(start, at)) - word_is_at(start, next_token(start, at), "endif");
    struct buffer text = {0};
    buffer_add(&text, start.bytes, start.length);
    for (; open > 0; open--) buffer_add_string(&text, "\n#endif");
    size_t length = text.length;
    return (struct text){buffer_finish(&text, arena), length};
}

bool directives_depend_on_folder(struct text text) {
    uint32_t end = (uint32_t)text.length;
    for (uint32_t at = 0; (at = find_word(text, at, end, "include")) < end; at = skip_token(text, at))
        if (byte_at(text, next_token(text, at)) != '<') return true;
    return text_contains(text, "__has_include");
}
