#include "analysis/driver/layers/preamble.h"

#include "analysis/sources/sources.h"
#include "support/buffer.h"
#include "support/disk.h"
#include "support/file.h"
#include "support/path.h"

enum { WIDE_LEVELS_LIMIT = 4 };

/* These pragmas stay in the file, where they have the same effect on it. */
static bool is_local_pragma(struct text text, uint32_t word) {
    struct text line = text_slice(text, word, line_end(text, word));
    return word_is_at(text, word, "once") || word_is_at(text, word, "warning") || text_contains(line, "diag");
}

uint32_t skip_include_guard(struct text text, uint32_t offset) {
    struct directive test = directive_at(text, offset), definition = directive_at(text, skip_blanks(text, test.end));
    if (!word_is_at(test.text, test.keyword, "ifndef") || definition.kind != DIRECTIVE_DEFINE ||
        !text_equals(text_slice(text, test.operand, test.end), text_slice(text, definition.operand, definition.end)))
        return offset;
    /* `#ifndef X #define X #endif` sets a default, and is no guard. */
    uint32_t third = skip_blanks(text, definition.end);
    return directive_at(text, third).kind == DIRECTIVE_ENDIF ? offset : third;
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

/* Returns the end of the declarations before the next directive, or 0 if they cannot be precompiled. A template may
 * have to be reworded when it is instantiated, and a pragma of nvcc's is about what follows it. */
static uint32_t code_end(struct text file, uint32_t at, uint32_t limit) {
    long depth = 0;
    uint32_t end = 0;
    while (at < file.length && end <= limit && depth >= 0 && !word_is_at(file, at, "template")) {
        char byte = file.bytes[at];
        if (byte == '#' && depth == 0) return strchr(";}", file.bytes[end - 1]) ? end : 0;
        if (byte == '#' && !word_is_at(file, directive_at(file, at).operand, "unroll")) break;
        depth += (byte == '{' || byte == '(') - (byte == '}' || byte == ')');
        end = skip_token_or_directive(file, at);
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
    array_push(arena, &preamble->directives,
               (struct preamble_item){DIRECTIVE_NONE, begin, end, as_text(text), .is_code = true});
    return true;
}

static open_conditions read_directives(struct arena *arena, struct preamble *preamble) {
    struct text file = preamble->file;
    uint32_t start = bom_size(file);
    open_conditions open = {0};
    for (uint32_t at = skip_include_guard(file, skip_blanks(file, start)); at < file.length;) {
        if (file.bytes[at] != '#') {
            if (open.count || !read_code(arena, preamble, at)) break;
            at = skip_blanks(file, array_last(&preamble->directives)->end);
        }
        struct directive directive = directive_at(file, at);
        enum directive_kind kind = directive.kind;
        uint32_t word = directive.operand;
        at = skip_blanks(file, directive.end);
        if (kind == DIRECTIVE_PRAGMA && !open.count && is_local_pragma(file, word)) continue;
        if (kind == DIRECTIVE_PRAGMA && !word_is_at(file, word, "warning") && !word_is_at(file, word, "comment")) break;
        if (kind == DIRECTIVE_LINE || (!open.count && (kind == DIRECTIVE_ENDIF || kind == DIRECTIVE_ELSE))) break;
        size_t index = preamble->directives.count;
        array_push(arena, &preamble->directives,
                   (struct preamble_item){kind, directive.begin, directive.end,
                                          text_slice(file, directive.begin, directive.end),
                                          .is_conditional = open.count > 0});
        if (kind == DIRECTIVE_ELSE && !array_last(&open)->other_branch) array_last(&open)->other_branch = index;
        if (kind == DIRECTIVE_IF) array_push(arena, &open, (struct open_condition){index, 0});
        open.count -= kind == DIRECTIVE_ENDIF;
    }
    return open;
}

/* Only the first branch of a wide #if is precompiled, and only if its first line has room for the new test. */
static void mark_wide_conditions(struct arena *arena, struct preamble *preamble, const open_conditions *open) {
    for (unsigned level = 1; level <= open->count; level++) {
        struct open_condition condition = open->items[level - 1];
        if (condition.directive >= preamble->directives.count) return;
        struct preamble_item *directive = &preamble->directives.items[condition.directive];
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
        if (!directive->wide_level) depth += nesting_change(directive->kind);
        has_include |= directive->kind == DIRECTIVE_INCLUDE;
        directive->ends_group = depth == 0 && has_include;
        has_include &= !directive->ends_group;
    }
}

struct preamble preamble_scan(struct arena *arena, struct text file) {
    struct preamble preamble = {arena, .file = file};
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

const char *directive_included_name(struct arena *arena, const struct preamble_item *directive) {
    if (directive->kind != DIRECTIVE_INCLUDE) return NULL;
    struct text name = header_name_at(directive->text, directive_at(directive->text, 0).operand);
    return name.length ? arena_copy(arena, name.bytes, name.length) : NULL;
}

bool directive_is_quoted(const struct preamble_item *directive) {
    return byte_at(directive->text, directive_at(directive->text, 0).operand) == '"';
}

void directive_resolve(struct arena *arena, const struct analysis_request *request, struct preamble_item *directive,
                       const char *includer) {
    const char *name = directive->is_resolved ? NULL : directive_included_name(arena, directive);
    if (!name) return;
    bool is_quoted = directive_is_quoted(directive);
    if (is_quoted) {
        const char *beside = disk_resolve(arena, path_parent(arena, includer), name);
        if (file_is_regular(beside) || unsaved_file_named(request, beside)) name = beside;
        /* The first kind of name cannot be written, and the second would lead out of the precompiled text's folder. */
        if (strpbrk(name, "\"\\\r\n") || (name != beside && starts_with(name, ".."))) return;
    }
    directive->text = as_text(arena_format(arena, is_quoted ? "#include \"%s\"" : "#include <%s>", name));
    directive->is_resolved = true;
}

void preamble_resolve(struct preamble *preamble, const struct analysis_request *request) {
    array_each (directive, &preamble->directives)
        directive_resolve(preamble->arena, request, directive,
                          directive->is_inner ? preamble->inner_path : request->unit_path);
}

bool directive_names_file(struct arena *arena, const struct preamble_item *directive, const char *path) {
    const char *name = directive_included_name(arena, directive);
    if (!name) return false;
    for (const char *dots; (dots = strstr(name, "./"));) name = dots + 2;
    return equals(path, name) || path_ends_in(path, name);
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
        directive->header = (struct unsaved_file){path, header};
        directive->is_inner = true;
        array_push(arena, &preamble->directives, *directive);
    }
    preamble_cut_before(preamble, preamble->directives.count);
}

void preamble_hoist(struct preamble *preamble, const struct preamble *hoisted) {
    if (!preamble->hoisted_count && !hoisted->directives.count) return;
    struct preamble old = *preamble;
    preamble->directives = hoisted->directives;
    preamble->hoisted_count = hoisted->directives.count;
    array_unshare(preamble->arena, &preamble->directives);
    for (size_t index = old.hoisted_count; index < old.directives.count; index++)
        array_push(preamble->arena, &preamble->directives, old.directives.items[index]);
}

void preamble_cut_before(struct preamble *preamble, size_t index) {
    if (index > preamble->directives.count) index = preamble->directives.count;
    while (index > 0 && !preamble->directives.items[index - 1].ends_group) index--;
    preamble->directives.count = index;
    if (index < preamble->hoisted_count) preamble->hoisted_count = index;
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
        if (is_inner ? !directive->is_inner : directive->header.path != NULL) continue;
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
    for (struct directive directive = {0}; next_directive(start, &directive);) open += nesting_change(directive.kind);
    struct buffer text = {0};
    buffer_add(&text, start.bytes, start.length);
    for (; open > 0; open--) buffer_add_string(&text, "\n#endif");
    size_t length = text.length;
    return (struct text){buffer_finish(&text, arena), length};
}

static bool may_look_beside_itself(struct text text) {
    uint32_t end = (uint32_t)text.length;
    for (uint32_t at = 0; (at = find_word(text, at, end, "include")) < end; at = skip_token(text, at))
        if (byte_at(text, next_token(text, at)) != '<') return true;
    return text_contains(text, "__has_include");
}

bool preamble_depends_on_folder(const struct preamble *preamble) {
    array_each (directive, &preamble->directives)
        if (!directive->is_resolved && may_look_beside_itself(directive->text)) return true;
    return false;
}
