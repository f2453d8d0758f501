#include "analysis/ir/facts.h"

#include "support/hash.h"

#include <stdlib.h>

struct facts *facts_new(const struct facts *below) {
    struct facts *facts = must_calloc(sizeof *facts);
    facts->below = below;
    return facts;
}

void facts_free(struct facts *facts) {
    if (!facts) return;
    arena_release(&facts->arena);
    free(facts);
}

fact_key file_key(const char *path) { return hash_string(0, path); }

const struct source_file *facts_file(const struct facts *facts, fact_key key) {
    const struct source_file *file = NULL;
    for (; facts && !file; facts = facts->below) file = map_get(&facts->files_by_key, &key, sizeof key);
    return file;
}

const struct function *facts_function(const struct facts *facts, fact_key key) {
    const struct function *function = NULL;
    for (; facts && !function; facts = facts->below) function = map_get(&facts->functions_by_key, &key, sizeof key);
    return function;
}

const struct variable *facts_variable(const struct facts *facts, fact_key key) {
    const struct variable *variable = NULL;
    for (; facts && !variable; facts = facts->below) variable = map_get(&facts->variables_by_key, &key, sizeof key);
    return variable;
}

unsigned facts_redeclared_specifiers(const struct facts *facts, fact_key function) {
    unsigned specifiers = 0;
    for (; facts; facts = facts->below) {
        const struct redeclaration *known = map_get(&facts->redeclarations_by_key, &function, sizeof function);
        if (known) specifiers |= known->specifiers;
    }
    return specifiers;
}

static void *add_copy(struct facts *facts, struct map *by_key, fact_key key, const void *entity, size_t size) {
    return *map_slot(&facts->arena, by_key, &key, sizeof key) = arena_copy(&facts->arena, entity, size);
}

struct source_file *facts_add_file(struct facts *facts, const struct source_file *file) {
    array_push(&facts->arena, &facts->files, add_copy(facts, &facts->files_by_key, file->key, file, sizeof *file));
    return *array_last(&facts->files);
}

struct function *facts_add_function(struct facts *facts, const struct function *function) {
    struct function *copy = add_copy(facts, &facts->functions_by_key, function->key, function, sizeof *function);
    /* The arrays may belong to another layer: the next push must move them. */
    copy->declarations.capacity = copy->overridden.capacity = copy->uses.capacity = 0;
    array_push(&facts->arena, &facts->functions, copy);
    return copy;
}

struct variable *facts_add_variable(struct facts *facts, const struct variable *variable) {
    struct variable *copy = add_copy(facts, &facts->variables_by_key, variable->key, variable, sizeof *variable);
    array_push(&facts->arena, &facts->variables, copy);
    return copy;
}

void facts_add_redeclaration(struct facts *facts, struct redeclaration redeclaration) {
    fact_key key = redeclaration.function;
    struct redeclaration *known = map_get(&facts->redeclarations_by_key, &key, sizeof key);
    if (known) {
        known->specifiers |= redeclaration.specifiers;
        return;
    }
    known = add_copy(facts, &facts->redeclarations_by_key, key, &redeclaration, sizeof redeclaration);
    array_push(&facts->arena, &facts->redeclarations, known);
}

struct place_index facts_errors_by_start(struct arena *arena, const struct facts *facts) {
    struct place_index index = {0};
    array_each (error, &facts->errors) place_index_add(arena, &index, first_byte_of(error->place), error);
    place_index_sort(&index);
    return index;
}

struct place climb_includes(const struct facts *facts, struct place place,
                            bool (*is_wanted)(struct place place, const void *context), const void *context) {
    for (int depth = 0; place.file && depth <= DEEPEST_INCLUDE; depth++) {
        if (is_wanted(place, context)) return place;
        const struct source_file *included = facts_file(facts, place.file);
        place = included ? included->included_at : (struct place){0};
    }
    return (struct place){0};
}

static bool is_in_file(struct place place, const void *file) { return place.file == *(const fact_key *)file; }

struct place place_seen_from(const struct facts *facts, struct place place, fact_key file) {
    return climb_includes(facts, place, is_in_file, &file);
}

struct later_place {
    const struct facts *facts;
    struct place place;
};

static bool is_in_file_around(struct place place, const void *later) {
    const struct later_place *other = later;
    return place_seen_from(other->facts, other->place, place.file).file;
}

/* The two places are compared in the innermost file that leads to both. */
bool comes_before(const struct facts *facts, struct place first, struct place place) {
    if (first.file && first.file == place.file) return first.begin < place.begin;
    first = climb_includes(facts, first, is_in_file_around, &(struct later_place){facts, place});
    return first.file && first.begin < place_seen_from(facts, place, first.file).begin;
}
