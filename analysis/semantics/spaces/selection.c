#include "analysis/semantics/spaces/selection.h"

typedef ARRAY(fact_key) key_list;

struct selection {
    struct arena *arena;
    struct program *program;
    struct ownership *ownership;
    struct map kept_variables;
    struct map locals; /* a key_list for each function */
    fact_key last_file;
    bool is_last_file_users;
};

static bool is_users(struct selection *selection, struct place place) {
    if (!is_non_system(place)) return false;
    if (place.file != selection->last_file) {
        selection->last_file = place.file;
        selection->is_last_file_users = is_users_place(selection->program->facts, selection->ownership, place);
    }
    return selection->is_last_file_users;
}

static void keep_function(struct selection *selection, fact_key key) {
    struct program *program = selection->program;
    const struct function *function = key && !program_node(program, key) ? facts_function(program->facts, key) : NULL;
    if (!function) return;
    struct node *node = arena_new(selection->arena, struct node);
    *node = (struct node){function, .is_users = is_users(selection, function->place)};
    *map_slot(selection->arena, &program->nodes_by_key, &key, sizeof key) = node;
    array_push(selection->arena, &program->nodes, node);
}

static void keep_variable(struct selection *selection, fact_key key) {
    if (!map_first_sight(selection->arena, &selection->kept_variables, &key, sizeof key)) return;
    const struct variable *variable = facts_variable(selection->program->facts, key);
    if (!variable) return;
    array_push(selection->arena, &selection->program->variables, variable);
    keep_function(selection, variable->initializer);
    keep_function(selection, variable->owner);
    array_each (argument, &variable->unnameable_arguments) keep_function(selection, argument->function);
}

static void keep_owners_of(struct selection *selection, const unnameable_list *types) {
    array_each (type, types) keep_function(selection, type->function);
}

static void keep_what_it_names(struct selection *selection, const struct function *function) {
    keep_function(selection, function->pattern);
    keep_function(selection, function->enclosing);
    if (function->kind == FUNCTION_INITIALIZER) keep_variable(selection, function->enclosing);
    array_each (key, &function->overridden) keep_function(selection, *key);
    array_each (use, &function->uses) {
        if (is_among(use, FUNCTION_USES)) keep_function(selection, use->target);
        if (use->kind == USE_VARIABLE) keep_variable(selection, use->target);
    }
    if (function->signature) {
        keep_owners_of(selection, &function->signature->unnameable_arguments);
        keep_owners_of(selection, &function->signature->unnameable_types);
        array_each (parameter, &function->signature->parameters)
            keep_owners_of(selection, &parameter->type->unnameables);
    }
    if (function->lambda)
        array_each (capture, &function->lambda->captures) keep_owners_of(selection, &capture->type->unnameables);
    if (function->lambda) keep_owners_of(selection, &function->lambda->unnameable_types);
    const key_list *locals = map_get(&selection->locals, &function->key, sizeof function->key);
    if (locals)
        array_each (key, locals) keep_variable(selection, *key);
}

static bool function_counts_by_itself(struct selection *selection, const struct function *function) {
    if (function->specifiers || function->concerns_gpu || function->is_damaged) return true;
    /* nvcc may choose this operator where clang chose another. */
    if (function->operator_type && !is_instantiation(function)) return true;
    /* A variable's initializer counts only if the variable does. */
    if (function->kind == FUNCTION_INITIALIZER) return !function->enclosing;
    if (is_defaulted(function) && function->enclosing) {
        const struct function *lambda = facts_function(selection->program->facts, function->enclosing);
        if (lambda && lambda->specifiers) return true;
    }
    return (function->has_body && is_non_system(function->place) && !is_discardable(function)) ||
           is_users(selection, function->place);
}

static bool variable_counts_by_itself(struct selection *selection, const struct variable *variable) {
    return variable->specifiers ||
           (!variable->owner && (!variable->is_constexpr || is_users(selection, variable->place)));
}

static void keep_roots(struct selection *selection, const struct facts *layer) {
    array_each (item, &layer->variables) {
        const struct variable *variable = *item;
        if (!layer->is_warm && variable_counts_by_itself(selection, variable)) keep_variable(selection, variable->key);
        if (!variable->owner) continue;
        void **locals = map_slot(selection->arena, &selection->locals, &variable->owner, sizeof variable->owner);
        if (!*locals) *locals = arena_new(selection->arena, key_list);
        array_push(selection->arena, (key_list *)*locals, variable->key);
    }
    if (layer->is_warm) return;
    array_each (function, &layer->functions)
        if (function_counts_by_itself(selection, *function)) keep_function(selection, (*function)->key);
}

void select_entities(struct arena *arena, struct program *program, struct ownership *ownership) {
    struct selection selection = {arena, program, .ownership = ownership};
    array_each (error, &program->facts->errors) {
        keep_function(&selection, error->target);
        keep_function(&selection, error->closure);
    }
    for (const struct facts *layer = program->facts; layer; layer = layer->is_supposed ? NULL : layer->below)
        keep_roots(&selection, layer);
    for (size_t next = 0; next < program->nodes.count; next++)
        keep_what_it_names(&selection, program->nodes.items[next]->function);
}
