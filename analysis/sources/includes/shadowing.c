#include "analysis/sources/includes/shadowing.h"

#include "analysis/sources/sources.h"
#include "support/buffer.h"
#include "support/directive.h"
#include "support/file.h"
#include "support/hash.h"

#include <dirent.h>

struct search {
    struct arena arena;
    struct map names; /* lists of header names, by their first component */
    struct map known_names, folders;
    uint64_t hash;
};

static void add_names(struct search *search, const string_list *names) {
    array_each (name, names) {
        if (!map_first_sight(&search->arena, &search->known_names, *name, strlen(*name))) continue;
        if (**name == '/') {
            search->hash += file_is_regular(*name) ? hash_string(0, *name) : 0;
            continue;
        }
        void **slot = map_slot(&search->arena, &search->names, *name, strcspn(*name, "/"));
        if (!*slot) *slot = arena_new(&search->arena, string_list);
        array_push(&search->arena, (string_list *)*slot, *name);
    }
}

/* Listing the folder takes far fewer calls than trying each name in it. */
static void scan_folder(struct search *search, const char *folder) {
    if (!search->names.entries || !map_first_sight(&search->arena, &search->folders, folder, strlen(folder))) return;
    DIR *listing = opendir(folder);
    if (!listing) return;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        const string_list *names = map_get_string(&search->names, entry->d_name);
        if (!names) continue;
        array_each (name, names)
            if (file_is_regular(arena_format(&search->arena, "%s/%s", folder, *name)))
                search->hash += hash_string(hash_string(0, folder), *name);
    }
    closedir(listing);
}

uint64_t shadowing_hash(const struct search_path *path, const struct sought_headers *sought) {
    struct search search = {0};
    add_names(&search, &path->queries);
    add_names(&search, &sought->queried);
    array_each (folder, &path->system) scan_folder(&search, *folder);
    add_names(&search, &sought->included);
    array_each (folder, &path->local) scan_folder(&search, *folder);
    array_each (folder, &path->project) scan_folder(&search, *folder);
    arena_release(&search.arena);
    return search.hash;
}

/* The length of the name in `<name>` or `"name"` at the offset; 0 if what is there cannot be a header's. */
static size_t header_name_length(struct text text, uint32_t open) {
    char opener = byte_at(text, open);
    if (opener != '<' && opener != '"') return 0;
    uint32_t end = open + 1;
    while (is_identifier_byte(byte_at(text, end)) || (byte_at(text, end) && strchr("./+-", byte_at(text, end)))) end++;
    return byte_at(text, end) == (opener == '<' ? '>' : '"') ? end - open - 1 : 0;
}

/* A macro may wrap `__has_include`, so a header's name counts after any parenthesis, and as a macro's whole body. */
static void add_queries_of_directive(struct buffer *queries, struct directive directive) {
    struct text text = directive.text, operands = text_slice(text, directive.operand, directive.end);
    bool defines = directive.kind == DIRECTIVE_DEFINE;
    if (!defines && directive.kind != DIRECTIVE_IF && directive.kind != DIRECTIVE_ELSE) return;
    if (!text_contains(operands, "<") && !text_contains(operands, "\"")) return;
    uint32_t value = defines ? next_token(text, directive.operand) : 0;
    for (uint32_t previous = directive.keyword, at; (at = next_token(text, previous)) < directive.end; previous = at) {
        size_t length = at == value || text.bytes[previous] == '(' ? header_name_length(text, at) : 0;
        if (length) buffer_format(queries, "%.*s\n", (int)length, text.bytes + at + 1);
    }
}

/* Every system header comes through here, so this jumps from one `#` to the next and does not lex the code between
 * them. A `#` in a comment can then add a name, which does no harm. */
const char *header_queries(struct arena *arena, struct text text) {
    struct buffer queries = {0};
    struct directive directive = {0};
    for (const char *hash; (hash = memchr(text.bytes + directive.end, '#', text.length - directive.end));) {
        directive = directive_at(text, (uint32_t)(hash - text.bytes));
        add_queries_of_directive(&queries, directive);
    }
    return queries.length ? buffer_finish(&queries, arena) : NULL;
}

void add_queries(struct arena *arena, struct sought_headers *sought, const char *queries) {
    for (size_t length; queries && *queries; queries += length + 1) {
        length = strcspn(queries, "\n");
        array_push(arena, &sought->queried, arena_copy(arena, queries, length));
    }
}

static bool is_toolkit_folder(const struct build *build, const char *folder) {
    array_each (own, &build->toolkit.include_directories)
        if (is_same_file(*own, folder)) return true;
    return equals(folder, "/usr/include");
}

void add_search_path(struct arena *arena, struct search_path *path, const struct build *build) {
    for (size_t index = 1; index < build->include_flags.count; index += 2)
        if (!is_toolkit_folder(build, build->include_flags.items[index]))
            array_push(arena, &path->project, build->include_flags.items[index]);
    const char *root = build->host_library.sysroot ? build->host_library.sysroot : "";
    array_push(arena, &path->local, arena_format(arena, "%s/usr/local/include", root));
    array_each (folder, &build->toolkit.include_directories) array_push(arena, &path->system, *folder);
    array_push(arena, &path->system, arena_format(arena, "%s/usr/include/" XSPACED_MULTIARCH, root));
    array_push(arena, &path->system, arena_format(arena, "%s/usr/include", root));
    array_each (macro, &build->macros[PASS_DEVICE]) {
        const char *value = strchr(*macro, '=');
        size_t length = value ? header_name_length(as_text(value), 1) : 0;
        if (length) array_push(arena, &path->queries, arena_copy(arena, value + 2, length));
    }
}
