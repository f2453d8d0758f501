#include "analysis/diagnostics/findings/grounds.h"

typedef ARRAY(const struct source_file *) file_list;

struct grounds {
    const struct model *model;
    struct grounds_cache *cache;
    struct arena scratch;
    file_list files;
    struct map seen_files, seen_words, seen_functions;
};

static void add_file(struct grounds *grounds, const struct source_file *file) {
    if (file && file->key != PREAMBLE_FILE &&
        map_first_sight(&grounds->scratch, &grounds->seen_files, &file->key, sizeof file->key))
        array_push(&grounds->scratch, &grounds->files, file);
}

static void add_macros_in(struct grounds *grounds, struct text text, unsigned depth);

/* An arm is taken because of its own condition, and of those of the arms before it. */
static void add_conditions(struct grounds *grounds, const struct branch *branch, unsigned depth) {
    for (; branch; branch = branch->outer)
        for (const struct branch *arm = branch; arm; arm = arm->earlier) add_macros_in(grounds, arm->condition, depth);
}

static void add_macros_in(struct grounds *grounds, struct text text, unsigned depth) {
    enum { DEEPEST_MACRO = 64 };
    const scanned_files *files = users_files(grounds->model);
    for (uint32_t at = skip_blanks(text, 0); at < text.length && depth < DEEPEST_MACRO; at = next_token(text, at)) {
        size_t length = identifier_end(text, at) - at;
        if (!length || !map_first_sight(&grounds->scratch, &grounds->seen_words, text.bytes + at, length)) continue;
        array_each (scanned, files)
            for (const struct macro_definition *macro =
                     map_get(&scanned->directives->last_definitions, text.bytes + at, length);
                 macro; macro = macro->earlier) {
                add_file(grounds, scanned->file);
                add_macros_in(grounds, macro->body, depth + 1);
                add_conditions(grounds, macro->branch, depth + 1);
            }
    }
}

static void add_place(struct grounds *grounds, struct place place) {
    const struct source_file *file = file_of(grounds->model, place);
    add_file(grounds, file);
    if (!file || place.file == PREAMBLE_FILE || !is_users(grounds->model, place)) return;
    add_macros_in(grounds, text_slice(text_at(grounds->model, place), place.begin, place.end), 0);
    add_conditions(grounds, branch_at(directives_of(grounds->model->macros, file), place.begin), 0);
}

/* A macro that expands to nothing is no part of the declaration after it, though its specifiers may be what is lost. */
static void add_head(struct grounds *grounds, struct place head) {
    struct text text = is_users(grounds->model, head) ? text_at(grounds->model, head) : (struct text){"", 0};
    for (char before; (before = byte_at(text, head.begin - 1)) && !strchr(";{}#", before);) head.begin--;
    add_place(grounds, head);
}

static void add_function(struct grounds *grounds, const struct function *function) {
    if (!function || !map_first_sight(&grounds->scratch, &grounds->seen_functions, &function->key, sizeof(fact_key)))
        return;
    add_place(grounds, function->place);
    array_each (declaration, &function->declarations) add_head(grounds, declaration->head);
    if (function->lambda) add_place(grounds, place_in(function, function->lambda->signature));
    if (!function->signature) return;
    array_each (parameter, &function->signature->parameters)
        if (parameter->type)
            array_each (entry, &parameter->type->layout) add_place(grounds, entry->place);
}

static struct place at_least_one_byte(struct place place) {
    return place.begin < place.end ? place : first_byte_of(place);
}

static const struct place_index *uses_by_place(struct grounds *grounds, const struct node *node) {
    struct arena *arena = grounds->model->arena;
    void **slot = map_slot(arena, &grounds->cache->uses, (const void *)&node, sizeof(struct node *));
    if (*slot) return *slot;
    struct place_index *index = *slot = arena_new(arena, struct place_index);
    array_each (use, &node->function->uses) {
        place_index_add(arena, index, at_least_one_byte(place_in(node->function, use->place)), use);
        place_index_add(arena, index, at_least_one_byte(place_in(node->function, use->expression)), use);
    }
    place_index_sort(index);
    return index;
}

static void add_code_at(struct grounds *grounds, const struct program *program, struct place place) {
    const struct node *node = node_around(program, place);
    if (!node) return;
    for (const struct node *outer = node; outer; outer = outer->enclosing) add_function(grounds, outer->function);
    const struct place_index *uses = uses_by_place(grounds, node);
    each_overlap (entry, uses, at_least_one_byte(place)) {
        const struct use *use = entry->item;
        add_place(grounds, place_in(node->function, use->expression));
        add_function(grounds, facts_function(program->facts, use->target));
        const struct variable *variable = facts_variable(program->facts, use->target);
        if (variable) add_head(grounds, variable->declaration.file ? variable->declaration : variable->place);
    }
}

static const file_list *files_of_constants(const struct model *model, struct grounds_cache *cache,
                                           const struct node *node) {
    void **slot = map_slot(model->arena, &cache->constants_files, (const void *)&node, sizeof(struct node *));
    if (*slot) return *slot;
    struct grounds grounds = {model, .cache = cache};
    array_each (use, &node->function->uses) {
        const struct variable *variable = use->kind == USE_VARIABLE && in_constant_expression(use)
                                              ? facts_variable(model->device->facts, use->target)
                                              : NULL;
        if (variable) add_place(&grounds, variable->place);
    }
    file_list *files = *slot = arena_new(model->arena, file_list);
    array_each (file, &grounds.files) array_push(model->arena, files, *file);
    arena_release(&grounds.scratch);
    return files;
}

/* Constants choose the instantiations, the branches and the sizes of the function around the place. */
static void add_constants_at(struct grounds *grounds, struct place place) {
    const struct node *node = node_around(grounds->model->device, place);
    if (!node) return;
    const file_list *files = files_of_constants(grounds->model, grounds->cache, node->pattern ? node->pattern : node);
    array_each (file, files) add_file(grounds, *file);
}

string_list grounds_of(struct arena *arena, const struct model *model, struct grounds_cache *cache,
                       const struct candidate *candidate) {
    struct grounds grounds = {model, .cache = cache};
    add_place(&grounds, candidate->place);
    add_code_at(&grounds, model->device, candidate->place);
    if (model->host != model->device) add_code_at(&grounds, model->host, candidate->place);
    add_constants_at(&grounds, candidate->place);
    array_each (note, &candidate->notes) {
        add_place(&grounds, note->place);
        add_constants_at(&grounds, note->place);
    }
    array_each (function, &candidate->functions) add_function(&grounds, *function);
    string_list paths = {0};
    array_each (file, &grounds.files) array_push(arena, &paths, arena_string(arena, (*file)->path));
    arena_release(&grounds.scratch);
    return paths;
}
