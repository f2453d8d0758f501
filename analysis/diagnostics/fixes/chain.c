/* What else must change for a function to run on the other side, and whether it can run there at all. */
#include "analysis/diagnostics/fixes/editing.h"

#include "analysis/compilers/libraries/names.h"
#include "analysis/diagnostics/wording/wording.h"
#include "analysis/semantics/model/variables.h"

enum { MOST_FUNCTIONS_VISITED = 2000 };

struct chain_search {
    const struct model *model;
    const struct program *program;
    struct chain *chain;
    ARRAY(const struct node *) queue;
    struct map visited, changed;
};

bool variable_works(const struct model *model, struct occurrence occurrence, enum execution_space side) {
    const struct variable *variable = facts_variable(occurrence.program->facts, occurrence.use->target);
    if (!variable) return true;
    const struct use *use = occurrence.use;
    if (side == SPACE_HOST)
        return !memory_specifier(variable) || variable->specifiers & SPECIFIER_MANAGED ||
               use->reference.access == ACCESS_NONE || use->is_constant || in_constant_expression(use);
    /* Each side would get its own static local, which is the same only if it is a constant. */
    if (variable->owner && !memory_specifier(variable))
        return variable->is_constant || (variable->is_const && has_constant_initializer(occurrence.program, variable));
    return !needs_host_memory(model, occurrence, variable);
}

static bool use_works(const struct model *model, struct occurrence occurrence, enum execution_space side) {
    switch (occurrence.use->kind) {
    case USE_VARIABLE: return variable_works(model, occurrence, side);
    case USE_EXCEPTION:
    case USE_RTTI:
    case USE_LAUNCH: return side == SPACE_HOST;
    case USE_COMPLEX: return side == SPACE_HOST || !model->dialect->lacks_complex;
    case USE_LONG_DOUBLE: return side == SPACE_HOST || !model->dialect->narrows_long_double;
    default: return true;
    }
}

static bool is_first_sight(struct chain_search *search, struct map *seen, const struct node *node) {
    return map_first_sight(search->model->arena, seen, &node->function->key, sizeof(fact_key));
}

static void visit(struct chain_search *search, const struct node *node) {
    if (is_first_sight(search, &search->visited, node)) array_push(search->model->arena, &search->queue, node);
}

static bool overrides(const struct node *node, const struct node *base) {
    array_each (key, &node->function->overridden)
        if (*key == base->function->key) return true;
    return false;
}

/* nvcc checks every instantiation of a host-device template, and an override must have its base's space. */
static void change(struct chain_search *search, const struct node *node) {
    const struct node *written = as_written(node);
    visit(search, node);
    /* A defaulted member gets its space from the members that it calls. */
    if (is_defaulted(node->function)) return;
    if (is_first_sight(search, &search->changed, written))
        array_push(search->model->arena, &search->chain->members, written);
    else if (!node->function->is_virtual)
        return;
    if (!is_pattern(written->function) && !node->function->is_virtual) return;
    array_each (other, &search->program->nodes) {
        if (map_get(&search->visited, &(*other)->function->key, sizeof(fact_key))) continue;
        bool is_checked =
            (*other)->pattern == written && (search->model->dialect->checks_unused_bodies || node == written);
        bool is_related = (overrides(*other, node) || overrides(node, *other)) && !is_implicit((*other)->function);
        if (is_related || (is_checked && node->function->is_virtual))
            change(search, *other);
        else if (is_checked)
            visit(search, *other);
    }
}

/* The facts hold only the library functions that the file names, so the device's may not be among them. */
static bool is_overloaded_for_device(const struct model *model, const struct function *function) {
    return function->place.in_system_header &&
           (function->library & LIBRARY_DEVICE_OVERLOAD ||
            is_overloaded_math_function(function->name, path_of(model, function->place)));
}

/* clang overloads on the space, and a call names only its own side's function. */
static bool has_overload(const struct chain_search *search, const struct node *callee) {
    if (!search->model->dialect->overloads_on_space || callee->function->kind != FUNCTION_FREE) return false;
    array_each (node, &search->program->nodes) {
        const struct function *other = (*node)->function;
        if ((*node)->space == search->chain->side &&
            is_non_system(other->place) == is_non_system(callee->function->place) &&
            equals(other->name, callee->function->name))
            return true;
    }
    return search->chain->side == SPACE_DEVICE && is_overloaded_for_device(search->model, callee->function);
}

/* A lambda with no specifier goes wherever the function around it goes. */
static bool follows_its_function(const struct chain_search *search, const struct node *callee) {
    return callee->reason == REASON_ENCLOSING_FUNCTION &&
           map_get(&search->visited, &callee->enclosing->function->key, sizeof(fact_key));
}

static bool follow_call(struct chain_search *search, const struct node *caller, const struct node *callee) {
    if (callee->space & search->chain->side || adapts_to_caller(callee) || follows_its_function(search, callee)) {
        if (callee->space != search->chain->side && callee->function->has_body) visit(search, callee);
        return true;
    }
    if (has_overload(search, callee)) return true;
    /* A library answers for its calls to itself. */
    if (!callee->is_users) return !is_non_system(caller->function->place) && !is_defaulted(caller->function);
    change(search, callee);
    return true;
}

/* Records the use as the chain's obstacle, and returns false. */
static bool fail_at(struct chain_search *search, const struct node *node, const struct use *use) {
    const struct model *model = search->model;
    const struct variable *variable =
        use->kind == USE_VARIABLE ? facts_variable(search->program->facts, use->target) : NULL;
    const struct node *target = target_of(node, use);
    const char *deed = use->kind == USE_EXCEPTION ? "uses exceptions"
                       : variable                 ? arena_format(model->arena, "uses '%s'", variable->name)
                       : target                   ? describe_call(model, use, target)
                                                  : "uses what that side lacks";
    search->chain->obstacle = arena_format(model->arena, "%s %s", quoted(model, node), deed);
    return false;
}

static bool has_rejected_library_call(struct chain_search *search, const struct node *node) {
    const struct model *model = search->model;
    const struct parser_error *error =
        search->chain->side == SPACE_HOST && node->is_users ? rejected_library_call(search->program, node) : NULL;
    if (error)
        search->chain->obstacle =
            arena_format(model->arena, "%s calls %s", quoted(model, node), quoted_subject(model, error));
    return error != NULL;
}

static bool follow_uses(struct chain_search *search, const struct node *node) {
    if (has_rejected_library_call(search, node)) return false;
    array_each (use, &node->function->uses) {
        if (!is_evaluated(use)) continue;
        if (is_non_system(place_in(node->function, use->place)) &&
            !use_works(search->model, (struct occurrence){search->program, node, .use = use}, search->chain->side))
            return fail_at(search, node, use);
        const struct node *target = target_of(node, use);
        if (!target || target->space == SPACE_KERNEL) continue;
        if (use->kind == USE_LAMBDA && !target->function->specifiers) visit(search, target);
        if ((use->kind == USE_CALL || use->kind == USE_FUNCTION_ADDRESS) && !follow_call(search, node, target))
            return fail_at(search, node, use);
    }
    return true;
}

/* A definition that is out of sight would keep its one side, and the program would not link. */
static bool can_change(const struct model *model, const struct function *function, enum execution_space side) {
    if (!is_non_system(function->place) || equals(function->name, "main")) return false;
    if (!function->body.file) return function->is_virtual || model->build->relocatable_device_code;
    /* Assembly that the device compiles is the GPU's, also where its text does not show that. */
    if (side == SPACE_HOST) return !assembly_in(model, function->body, PASS_HOST);
    return !(assembly_in(model, function->body, PASS_DEVICE) & ASSEMBLY_FOR_CPU);
}

/* A range-based `for` makes several calls, and gets one finding. */
static bool follow_loops(struct chain_search *search, const struct node *callee) {
    array_each (node, &search->program->nodes)
        array_each (use, &(*node)->function->uses) {
            if (use->form != CALL_RANGE_FOR || target_of(*node, use) != callee) continue;
            struct place loop = place_in((*node)->function, use->place);
            struct text text = text_at(search->model, loop);
            array_each (other, &(*node)->function->uses) {
                const struct node *target = other->form == CALL_RANGE_FOR ? target_of(*node, other) : NULL;
                bool is_same_loop = target && line_start(text, loop.begin) ==
                                                  line_start(text, place_in((*node)->function, other->place).begin);
                if (is_same_loop && !follow_call(search, *node, target)) return false;
            }
        }
    return true;
}

bool find_chain(const struct model *model, const struct node *first, enum execution_space side, struct chain *chain) {
    struct chain_search search = {model, side == SPACE_DEVICE ? model->device : model->host, .chain = chain};
    *chain = (struct chain){.side = side};
    first = program_node(search.program, first->function->key);
    if (!first) return false;
    change(&search, first);
    if (!follow_loops(&search, first)) return false;
    for (size_t next = 0; next < search.queue.count; next++)
        if (next == MOST_FUNCTIONS_VISITED || !follow_uses(&search, search.queue.items[next])) return false;
    array_each (member, &chain->members)
        if (!can_change(model, (*member)->function, side)) return false;
    return chain->members.count > 0;
}

const char *obstacle_to(const struct model *model, const struct node *node, enum execution_space side) {
    struct chain chain;
    return find_chain(model, node, side, &chain) ? NULL : chain.obstacle;
}
