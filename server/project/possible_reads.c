#include "server/project/possible_reads.h"

#include "analysis/sources/includes/header_index.h"
#include "analysis/sources/ownership.h"
#include "support/lexer.h"
#include "support/path.h"

struct source_walk {
    struct arena *arena; /* for the result */
    struct include_graph *graph;
    struct possible_reads reads;
    struct arena scratch;
    struct map seen_words;
    string_list words; /* the words that the computed includes so far may spell */
};

static void fill_names(struct file_names *names, const struct analysis_request *request) {
    const string_list *folders = &request->project_folders;
    string_list files = {0};
    list_files_under(names->arena, folders->count ? folders->items[0] : path_parent(names->arena, request->path),
                     &files);
    array_each (path, &files) {
        struct text name = as_text(path_name(*path));
        void **paths = map_slot(names->arena, &names->paths, name.bytes, identifier_end(name, 0));
        if (!*paths) *paths = arena_new(names->arena, string_list);
        array_push(names->arena, (string_list *)*paths, *path);
    }
    names->is_filled = true;
}

/* Words inside a literal count too, since a header is named in one. Returns false if the text pastes tokens. */
static bool add_words(struct source_walk *walk, struct text text) {
    for (uint32_t at = 0, end; at < text.length; at = end + 1) {
        end = identifier_end(text, at);
        if (end > at && map_first_sight(&walk->scratch, &walk->seen_words, text.bytes + at, end - at))
            array_push(&walk->scratch, &walk->words, arena_copy(&walk->scratch, text.bytes + at, end - at));
    }
    return !text_contains(text, "##");
}

/* Adds the words of each definition of the macro. Returns false if one of them pastes tokens. */
static bool add_definitions(struct source_walk *walk, const char *name) {
    bool is_spelt = true;
    array_each (flag, &walk->reads.files.items[0]->macros) {
        struct text definition = {*flag + strlen("-D"), strlen(*flag) - strlen("-D")};
        if (word_is_at(definition, 0, name)) is_spelt &= add_words(walk, definition);
    }
    array_each (file, &walk->reads.files)
        for (const struct macro_definition *macro =
                 map_get_string(&include_graph_directives(walk->graph, *file)->last_definitions, name);
             macro; macro = macro->earlier)
            is_spelt &= add_words(walk, macro->body);
    return is_spelt;
}

static void walk_on(struct source_walk *walk) {
    for (struct include_node *node; (node = include_walk_next(walk->graph));)
        array_push(walk->arena, &walk->reads.files, node);
}

static void follow_word(struct source_walk *walk, const struct file_names *names, const char *word) {
    const string_list *paths = map_get_string(&names->paths, word);
    if (!paths) return;
    array_each (path, paths) {
        include_walk_resume(walk->graph, include_graph_add_header(walk->graph, walk->reads.files.items[0], *path));
        walk_on(walk);
    }
}

struct possible_reads possible_reads_of(struct arena *arena, struct include_graph *graph, struct include_node *source,
                                        struct file_names *names, const struct analysis_request *request) {
    struct source_walk walk = {arena, .graph = graph};
    include_walk_begin(graph, source);
    walk_on(&walk);
    for (size_t file = 0, word = 0; file < walk.reads.files.count; file++) {
        const struct include_node *node = walk.reads.files.items[file];
        array_each (operand, &node->computed_includes) add_words(&walk, as_text(*operand));
        if (walk.words.count && !names->is_filled) fill_names(names, request);
        for (; word < walk.words.count; word++) {
            /* A library that pastes a name together means a header of its own. */
            if (!add_definitions(&walk, walk.words.items[word]) && !node->is_system_header)
                walk.reads.may_read_anything |= is_users_file_for(request, node->file->path);
            follow_word(&walk, names, walk.words.items[word]);
        }
    }
    arena_release(&walk.scratch);
    return walk.reads;
}
