#include "analysis/sources/includes/shadowing.h"

#include "analysis/sources/sources.h"
#include "support/buffer.h"
#include "support/directive.h"
#include "support/disk.h"
#include "support/file.h"
#include "support/hash.h"

#include <dirent.h>

/* For up to this many names, trying each one is cheaper than listing the folder. */
enum { MOST_NAMES_TRIED = 8 };

/* Header names that begin with the same components. They are sorted into branches by their next component only when a
 * folder is found that they could be in. */
struct name_tree {
    const char *component;
    bool is_name;         /* one of the names ends here */
    string_list unsorted; /* the rest of each longer name */
    ARRAY(struct name_tree *) branches;
    struct map branches_by_component;
    struct map searched_folders;
};

struct search {
    struct arena arena;
    uint64_t hash;
};

static void sort_names(struct arena *arena, struct name_tree *tree) {
    array_each (name, &tree->unsorted) {
        size_t length = strcspn(*name, "/");
        void **slot = map_slot(arena, &tree->branches_by_component, *name, length);
        struct name_tree *branch = *slot;
        if (!branch) {
            branch = *slot = arena_new(arena, struct name_tree);
            branch->component = arena_copy(arena, *name, length);
            array_push(arena, &tree->branches, branch);
        }
        const char *rest = *name + length + strspn(*name + length, "/");
        if (*rest) array_push(arena, &branch->unsorted, rest);
        branch->is_name |= !*rest;
    }
    tree->unsorted.count = 0;
}

static void search_folder(struct search *search, const char *folder, struct name_tree *tree);

/* `type` is what the folder's listing says of the branch's component, or DT_UNKNOWN. */
static void search_branch(struct search *search, const char *folder, struct name_tree *branch, unsigned type) {
    bool has_longer_names = branch->unsorted.count || branch->branches.count;
    const char *path = type == DT_REG ? NULL : disk_resolve(&search->arena, folder, branch->component);
    if (branch->is_name && (!path || file_is_regular(path)))
        search->hash += hash_string(hash_string(0, folder), branch->component);
    if (has_longer_names && path && (type == DT_DIR || file_is_directory(path))) search_folder(search, path, branch);
}

static void search_folder(struct search *search, const char *folder, struct name_tree *tree) {
    if (!map_first_sight(&search->arena, &tree->searched_folders, folder, strlen(folder))) return;
    sort_names(&search->arena, tree);
    if (tree->branches.count <= MOST_NAMES_TRIED) {
        array_each (branch, &tree->branches) search_branch(search, folder, *branch, DT_UNKNOWN);
        return;
    }
    DIR *listing = opendir(folder);
    if (!listing) return;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        struct name_tree *branch = map_get_string(&tree->branches_by_component, entry->d_name);
        if (branch) search_branch(search, folder, branch, entry->d_type);
    }
    closedir(listing);
}

static void add_names(struct search *search, struct name_tree *tree, const string_list *names) {
    array_each (name, names)
        if (**name != '/')
            array_push(&search->arena, &tree->unsorted, *name);
        else if (file_is_regular(*name))
            search->hash += hash_string(0, *name);
}

uint64_t shadowing_hash(const struct search_path *path, const struct sought_headers *sought) {
    struct search search = {0};
    struct name_tree queried = {0}, all = {0};
    add_names(&search, &queried, &path->queries);
    add_names(&search, &queried, &sought->queried);
    array_each (name, &queried.unsorted) array_push(&search.arena, &all.unsorted, *name);
    add_names(&search, &all, &sought->included);
    array_each (folder, &path->system) search_folder(&search, *folder, &queried);
    array_each (folder, &path->local) search_folder(&search, *folder, &all);
    array_each (folder, &path->project) search_folder(&search, *folder, &all);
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
