#include "server/project/source_tree.h"

#include "analysis/compilers/toolchain/invocation.h"
#include "analysis/compilers/toolchain/words.h"
#include "analysis/sources/sources.h"
#include "support/directive.h"
#include "support/disk.h"
#include "support/file.h"
#include "support/path.h"

enum { NEARBY_FILES = 64, REACHED_FILES_LIMIT = 20000, MACRO_NESTING_LIMIT = 4 };

void source_tree_open(struct source_tree *tree, const string_list *roots, bool may_have_changed) {
    scan_cache_trim(&tree->scans);
    if (tree->graph.arena && !may_have_changed && string_lists_equal(&tree->graph.guessing.roots, roots)) return;
    tree->index.lists_files = true;
    header_index_refresh(&tree->index);
    arena_release(&tree->arena);
    tree->graph = (struct include_graph){&tree->arena, &tree->scans, .skips_optional_includes = true,
                                         .guessing = {&tree->index, .takes_nearest = true}};
    string_list_add_copies(&tree->arena, &tree->graph.guessing.roots, roots);
}

void source_tree_release(struct source_tree *tree) {
    header_index_release(&tree->index);
    scan_cache_release(&tree->scans);
    arena_release(&tree->arena);
    *tree = (struct source_tree){0};
}

const struct source_scan *source_tree_scan(struct source_tree *tree, const char *path) {
    return scan_cache_get(&tree->scans, path, stamp_take(path));
}

struct neighbour {
    const char *path;
    unsigned long distance;
};

static int nearest_first(const void *one, const void *other) {
    const struct neighbour *first = one, *second = other;
    int order = compare_numbers(first->distance, second->distance);
    return order ? order : strcmp(first->path, second->path);
}

string_list source_tree_around(struct source_tree *tree, struct arena *arena, const char *path) {
    const string_list *roots = &tree->graph.guessing.roots;
    header_index_read(&tree->index, roots);
    string_list files = roots->count ? tree->index.files : disk_list(arena, path_parent(arena, path), "");
    ARRAY(struct neighbour) neighbours = {0};
    array_each (file, &files)
        if ((path_is_source(*file) || path_is_header(*file)) && !equals(*file, path))
            array_push(arena, &neighbours, (struct neighbour){*file, path_distance(path, *file)});
    array_sort(&neighbours, nearest_first);
    string_list paths = {0};
    array_each (neighbour, &neighbours) array_push(arena, &paths, neighbour->path);
    return paths;
}

/* Returns whether the text has a specifier or one of the macros. Its directives are passed over. */
static bool has_specifier(struct text text, const struct map *macros) {
    for (uint32_t at = skip_blanks(text, 0), end; at < text.length; at = skip_blanks(text, end)) {
        end = skip_token_or_directive(text, at);
        if (is_gpu_specifier(text_slice(text, at, end)) || map_get(macros, text.bytes + at, end - at)) return true;
    }
    return false;
}

/* Adds the macros that stand for a specifier, or for a macro in the set, in any branch. Returns whether any is new. */
static bool add_specifier_macros(struct source_tree *tree, struct arena *arena, const string_list *files,
                                 struct map *macros) {
    bool has_grown = false;
    array_each (file, files) {
        const struct directives *directives = scan_cache_directives(&tree->scans, *file);
        array_each (each, &directives->definitions) {
            if (map_get_string(macros, (*each)->name) || !has_specifier((*each)->body, macros)) continue;
            map_put_string(arena, macros, (*each)->name, macros);
            has_grown = true;
        }
    }
    return has_grown;
}

/* The first file is the one in question, and the others are what it includes. */
static bool uses_specifier_macro(struct source_tree *tree, const string_list *files) {
    struct arena scratch = {0};
    struct map macros = {0};
    for (int depth = 0; depth < MACRO_NESTING_LIMIT && add_specifier_macros(tree, &scratch, files, &macros);) depth++;
    struct text text;
    bool uses = !file_read(&scratch, files->items[0], LARGEST_SOURCE_FILE, &text) &&
                has_specifier(text_without_bom(text), &macros);
    arena_release(&scratch);
    return uses;
}

/* These libraries' headers declare kernels, and they are seldom in the project to be read. */
static bool includes_kernel_library(const struct source_scan *scan) {
    array_each (include, &scan->includes)
        if (!include->is_optional && word_starts_with_any(include->name, "cub/ hipcub/ rocprim/")) return true;
    return false;
}

struct reached_code source_tree_reach(struct source_tree *tree, struct arena *arena, const char *path) {
    struct reached_code code = {0};
    struct include_graph *graph = &tree->graph;
    bool has_specifier_macros = false;
    include_walk_begin(graph, include_graph_add_source(graph, path, &(struct compile_command){.directory = "/"},
                                                       &(struct build_overrides){0}));
    for (struct include_node *node; code.files.count < REACHED_FILES_LIMIT && (node = include_walk_next(graph));) {
        const struct source_scan *scan = scan_cache_get(&tree->scans, node->file->path, node->file->stamp);
        enum gpu_evidence evidence = scan->gpu_code;
        if (evidence < GPU_CODE_DECLARED && includes_kernel_library(scan)) evidence = GPU_CODE_DECLARED;
        if (evidence > code.evidence && (evidence > GPU_CODE_PORTABLE || !code.files.count)) code.evidence = evidence;
        if (!code.looks_like_hip && !code.looks_like_cuda) {
            code.looks_like_hip = scan->looks_like_hip;
            code.looks_like_cuda = scan->looks_like_cuda;
        }
        has_specifier_macros |= scan->defines_specifier_macro;
        array_push(arena, &code.files, arena_string(arena, node->file->path));
    }
    if (!code.evidence && has_specifier_macros && uses_specifier_macro(tree, &code.files))
        code.evidence = GPU_CODE_PORTABLE;
    if (code.files.count > NEARBY_FILES) code.files.count = NEARBY_FILES;
    return code;
}

enum gpu_language source_tree_language(struct source_tree *tree, const char *path) {
    struct arena scratch = {0};
    string_list files = source_tree_around(tree, &scratch, path);
    bool is_hip = false;
    for (size_t index = 0; index < files.count; index++) {
        const char *file = files.items[index];
        if (index >= NEARBY_FILES && !path_is_gpu_source(file)) continue;
        const struct source_scan *scan = source_tree_scan(tree, file);
        is_hip = scan->looks_like_hip || ends_with(file, ".hip");
        if (is_hip || scan->looks_like_cuda || path_is_gpu_source(file)) break;
    }
    arena_release(&scratch);
    return is_hip ? LANGUAGE_HIP : LANGUAGE_CUDA;
}

bool source_tree_is_named_nearby(struct source_tree *tree, const char *path) {
    struct arena scratch = {0};
    string_list files = source_tree_around(tree, &scratch, path);
    bool is_named = false;
    for (size_t index = 0; index < files.count && index < NEARBY_FILES && !is_named; index++) {
        const struct source_scan *scan = source_tree_scan(tree, files.items[index]);
        array_each (include, &scan->includes) is_named |= equals(path_name(include->name), path_name(path));
    }
    arena_release(&scratch);
    return is_named;
}
