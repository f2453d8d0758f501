#include "analysis/driver/layers/prefixes.h"

#include "analysis/sources/ownership.h"
#include "support/disk.h"
#include "support/file.h"
#include "support/hash.h"

enum { ENCLOSING_HEADERS_LIMIT = 3, HOISTED_INCLUDES_LIMIT = 32 };

/* A folder that is also named as a system folder counts only as that. */
static bool is_system_folder(const string_list *flags, const char *folder) {
    for (size_t index = 1; index < flags->count; index += 2)
        if (equals(flags->items[index - 1], "-isystem") && is_same_file(flags->items[index], folder)) return true;
    return false;
}

static const char *search_folders(struct arena *arena, const string_list *flags, const char *flag, const char *name) {
    for (size_t index = 1; index < flags->count; index += 2) {
        if (!equals(flags->items[index - 1], flag)) continue;
        const char *path = disk_resolve(arena, flags->items[index], name);
        if (file_is_regular(path) && !is_system_folder(flags, flags->items[index])) return path;
    }
    return NULL;
}

/* Returns the header that the preamble's first line includes, or NULL unless that is one of the user's. */
static const char *first_header(struct sources *sources, const struct build *build, const struct preamble *preamble) {
    const struct preamble_item *first = preamble->directives.items;
    if (!preamble->directives.count || !first->is_resolved) return NULL;
    const char *name = directive_included_name(sources->arena, first), *path = *name == '/' ? name : NULL;
    if (!path && directive_is_quoted(first))
        path = search_folders(sources->arena, &build->include_flags, "-iquote", name);
    if (!path) path = search_folders(sources->arena, &build->include_flags, "-I", name);
    return path && is_users_file_for(sources->request, path) ? path : NULL;
}

/* Reads the #include lines that nothing precedes in the header but its guard or `#pragma once`. */
static struct preamble leading_includes(struct sources *sources, struct enclosing_header *header) {
    struct text text = sources_text(sources, header->path);
    struct preamble includes = {sources->arena, .file = text};
    uint32_t start = skip_blanks(text, bom_size(text)), at = skip_include_guard(text, start);
    if (at != start) {
        struct directive test = directive_at(text, start);
        header->guard = arena_copy(sources->arena, text.bytes + test.operand, test.end - test.operand);
    }
    while (includes.directives.count < HOISTED_INCLUDES_LIMIT) {
        struct directive directive = directive_at(text, at);
        at = skip_blanks(text, directive.end);
        if (directive.kind == DIRECTIVE_PRAGMA && word_is_at(text, directive.operand, "once")) continue;
        struct preamble_item item = {directive.kind,     directive.begin,
                                     directive.end,      text_slice(text, directive.begin, directive.end),
                                     .ends_group = true, .header = {header->path, text}};
        directive_resolve(sources->arena, sources->request, &item, header->path);
        if (!item.is_resolved) break;
        array_push(sources->arena, &includes.directives, item);
    }
    return includes;
}

/* Adds each start of the prefix at which a layer can end, the longest first. */
static void add_starts(struct arena *arena, prefix_list *prefixes, struct prefix prefix) {
    uint64_t *hashes = arena_alloc(arena, (prefix.preamble.directives.count + 1) * sizeof *hashes);
    for (size_t index = 0; index < prefix.preamble.directives.count; index++) {
        struct text text = prefix.preamble.directives.items[index].text;
        hashes[index + 1] = hash_bytes(hashes[index], text.bytes, text.length) | 1;
    }
    for (size_t *count = &prefix.preamble.directives.count; *count > 0; --*count) {
        prefix.hash = hashes[*count];
        if (array_last(&prefix.preamble.directives)->ends_group) array_push(arena, prefixes, prefix);
    }
}

prefix_list own_prefixes_of(struct arena *arena, const struct preamble *preamble) {
    prefix_list prefixes = {0};
    struct prefix prefix = {.preamble = *preamble};
    prefix.preamble.directives.count = preamble_plain_count(preamble);
    add_starts(arena, &prefixes, prefix);
    return prefixes;
}

prefix_list prefixes_of(struct sources *sources, const struct build *build, const struct preamble *preamble) {
    prefix_list prefixes = own_prefixes_of(sources->arena, preamble);
    struct prefix prefix = {.preamble = *preamble};
    while (prefix.enclosing.count < ENCLOSING_HEADERS_LIMIT) {
        struct enclosing_header header = {.path = first_header(sources, build, &prefix.preamble)};
        if (!header.path) break;
        prefix.preamble = leading_includes(sources, &header);
        array_push(sources->arena, &prefix.enclosing, header);
        add_starts(sources->arena, &prefixes, prefix);
    }
    return prefixes;
}

/* The standard lets its headers be included twice, and other system headers are taken to follow it. */
static bool is_included_twice(struct arena *arena, const struct prefix *prefix, const struct source_file *file) {
    if (file->is_system_header || file->has_include_guard || file->key == PREAMBLE_FILE) return false;
    array_each (directive, &prefix->preamble.directives)
        if (directive_names_file(arena, directive, file->path)) return true;
    return false;
}

static bool knows_enclosing_header(struct sources *sources, const struct prefix *prefix,
                                   const struct source_file *file) {
    if (file->is_system_header || !is_users_file_for(sources->request, file->path)) return false;
    array_each (header, &prefix->enclosing)
        if (is_same_file(header->path, file->path) ||
            (header->guard && text_contains(sources_text(sources, file->path), header->guard)))
            return true;
    return false;
}

bool prefix_can_be_hoisted(const struct prefix *prefix, const struct facts *layer,
                           const struct analysis_request *request) {
    bool is_exact = true;
    for (size_t index = 0; is_exact && index < layer->files.count; index++) {
        struct arena scratch = {0};
        const struct source_file *file = layer->files.items[index];
        is_exact = !is_included_twice(&scratch, prefix, file) &&
                   !knows_enclosing_header(&(struct sources){.arena = &scratch, .request = request}, prefix, file);
        arena_release(&scratch);
    }
    return is_exact;
}
