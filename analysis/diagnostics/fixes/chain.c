#include "analysis/diagnostics/fixes/chain.h"

#include "analysis/compilers/libraries/names.h"
#include "analysis/diagnostics/fixes/editing.h"
#include "analysis/diagnostics/port/obstacles.h"
#include "analysis/diagnostics/wording/wording.h"
#include "analysis/semantics/model/symbols.h"
#include "analysis/semantics/model/variables.h"
#include "analysis/semantics/spaces/groups.h"

struct chain_search {
    const struct model *model;
    const struct program *program;
    struct chain *chain;
    struct map visited, changed;
};

static bool is_first_sight(struct chain_search *search, struct map *seen, const struct node *node) {
    return map_first_sight(search->model->arena, seen, &node->function->key, sizeof(fact_key));
}

static void visit(struct chain_search *search, const struct node *node) {
    if (is_first_sight(search, &search->visited, node)) array_push(search->model->arena, &search->chain->reached, node);
}

static bool overrides(const struct node *node, const struct node *base) {
    array_each (key, &node->function->overridden)
        if (*key == base->function->key) return true;
    return false;
}

static void change(struct chain_search *search, const struct node *node);

static bool is_explicit_specialization(const struct model *model, const struct function *function) {
    if (!function->declarations.count || function->template_role != NO_TEMPLATE) return false;
    struct place head = function->declarations.items[0].head;
    struct text text = text_at(model, head);
    return word_is_at(text, head.begin, "template");
}

/* Under clang a template and its explicit specializations have one space. The facts do not link them, so their name
 * does. */
static void change_specializations(struct chain_search *search, const struct function *function) {
    const struct model *model = search->model;
    bool is_specialization = is_explicit_specialization(model, function);
    if (!model->dialect->overloads_on_space || !(is_specialization || is_pattern(function))) return;
    const node_list *namesakes = namesakes_of(search->program, function);
    array_each (item, namesakes) {
        const struct node *other = *item;
        if (!is_non_system(other->function->place)) break;
        if (!other->is_users || other->space & search->chain->side || !equals(other->function->name, function->name))
            continue;
        if (is_explicit_specialization(model, other->function)) change(search, other);
        /* The template itself only gets the specifiers, since nothing here instantiates it for this side. */
        if (is_specialization && is_pattern(other->function) && is_first_sight(search, &search->changed, other))
            array_push(model->arena, &search->chain->members, other);
    }
}

/* nvcc checks every instantiation of a host-device template, and an override must have its base's space. */
static void change(struct chain_search *search, const struct node *node) {
    const struct node *written = as_written(node);
    visit(search, node);
    /* A defaulted member gets its space from the members that it calls. */
    if (is_defaulted(node->function)) return;
    if (is_first_sight(search, &search->changed, written)) {
        array_push(search->model->arena, &search->chain->members, written);
        change_specializations(search, written->function);
    } else if (!node->function->is_virtual) {
        return;
    }
    if (!is_pattern(written->function) && !node->function->is_virtual) return;
    const node_list *relatives =
        node->function->is_virtual ? &search->program->nodes : instances_of(search->program, written);
    array_each (other, relatives) {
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

/* A function that has the side already needs no change, but what it reaches may. */
static void visit_instantiations(struct chain_search *search, const struct node *node) {
    visit(search, node);
    const node_list *instances = instances_of(search->program, node);
    array_each (instance, instances) visit(search, *instance);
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
    const node_list *namesakes = namesakes_of(search->program, callee->function);
    array_each (node, namesakes) {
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

/* A function that ends the process, and is defined elsewhere, is to be replaced on the device and not brought there. */
static bool stops_host(const struct chain_search *search, const struct node *callee) {
    return search->chain->side == SPACE_DEVICE && callee->function->is_noreturn && !callee->function->has_body;
}

/* Returns false if the callee cannot be brought to the chain's side. */
static bool follow_call(struct chain_search *search, const struct node *caller, const struct node *callee) {
    enum execution_space side = search->chain->side;
    if (callee->space & side || adapts_to_caller(callee) || follows_its_function(search, callee)) {
        if ((callee->space != side || (side == SPACE_DEVICE && callee->is_users)) && callee->function->has_body)
            visit(search, callee);
        return true;
    }
    if (has_overload(search, callee)) {
        array_push(search->model->arena, &search->chain->overloaded, callee);
        return true;
    }
    /* A library answers for its calls to itself. */
    if (!callee->is_users || stops_host(search, callee))
        return !is_non_system(caller->function->place) && !is_defaulted(caller->function);
    change(search, callee);
    return true;
}

const char *deed_of(const struct model *model, struct occurrence occurrence) {
    const struct use *use = occurrence.use;
    const struct variable *variable =
        use->kind == USE_VARIABLE ? facts_variable(occurrence.program->facts, use->target) : NULL;
    const struct node *target = callee_of(occurrence);
    const char *deed = use->kind == USE_EXCEPTION ? "uses exceptions"
                       : variable                 ? arena_format(model->arena, "uses '%s'", variable->name)
                       : target                   ? describe_call(model, use, target)
                                                  : NULL;
    return deed ? arena_format(model->arena, "%s %s", quoted(model, occurrence.node), deed) : NULL;
}

bool variable_works_on_host(struct occurrence occurrence) {
    const struct use *use = occurrence.use;
    const struct variable *variable = facts_variable(occurrence.program->facts, use->target);
    return !variable || !memory_specifier(variable) || variable->specifiers & SPECIFIER_MANAGED ||
           use->reference.access == ACCESS_NONE || use->is_constant || in_constant_expression(use);
}

/* The host lacks only the device's variables, library and assembly, so the search itself can tell its obstacles. */
static void bar_from_host(struct chain_search *search, const char *deed) {
    array_push(search->model->arena, &search->chain->obstacles, (struct obstacle){.deed = deed});
}

/* clang leaves no use for a call that it rejects. */
static void follow_rejected_calls(struct chain_search *search, const struct node *node) {
    const struct model *model = search->model;
    if (!node->is_users) return;
    if (search->chain->side == SPACE_HOST) {
        const struct parser_error *error = rejected_library_call(search->program, node);
        if (error)
            bar_from_host(search,
                          arena_format(model->arena, "%s calls %s", quoted(model, node), quoted_subject(model, error)));
        return;
    }
    array_each (error, &search->program->facts->errors) {
        if (error->kind != ERROR_WRONG_SIDE_CALL || !error->wrong_side.callee_is_host ||
            !place_contains(node->function->body, error->place))
            continue;
        const struct node *callee = program_node(search->program, error->target);
        if (callee && callee->is_users) change(search, callee);
    }
}

/* The device will never make an exception, so what that takes need not run there. */
static bool makes_exception(const struct model *model, struct occurrence occurrence) {
    const struct function *function = occurrence.node->function;
    array_each (use, &function->uses)
        if (use->kind == USE_EXCEPTION && use->keyword == KEYWORD_THROW &&
            place_contains(throw_expression(model, place_in(function, use->place)), site_of(occurrence)))
            return true;
    return false;
}

bool is_defined_elsewhere(const struct model *model, const struct node *node) {
    return node->is_users && needs_device_definition(model, node) &&
           !is_defined_or_pure(model, as_written(node)->function);
}

bool leaves_unit(const struct model *model, const struct chain *chain) {
    array_each (member, &chain->members)
        if (is_defined_elsewhere(model, *member)) return true;
    return chain->outside_calls.count > 0;
}

static void follow_call_to_device(struct chain_search *search, struct occurrence call) {
    const struct model *model = search->model;
    const struct node *callee = callee_of(call);
    if (!has_device_side(callee->space) && callee->is_users && makes_exception(model, call)) return;
    follow_call(search, call.node, callee);
    if (is_defined_elsewhere(model, callee) && !stops_host(search, callee) && !in_constant_expression(call.use))
        array_push(model->arena, &search->chain->outside_calls, call);
}

static void follow_uses(struct chain_search *search, const struct node *node) {
    follow_rejected_calls(search, node);
    bool is_for_host = search->chain->side == SPACE_HOST;
    array_each (use, &node->function->uses) {
        if (!is_evaluated(use)) continue;
        struct occurrence occurrence = {search->program, node, .use = use};
        if (is_for_host && use->kind == USE_VARIABLE && is_non_system(place_of(occurrence)) &&
            !variable_works_on_host(occurrence))
            bar_from_host(search, deed_of(search->model, occurrence));
        const struct node *target = target_of(node, use);
        if (!target || target->space == SPACE_KERNEL) continue;
        if (use->kind == USE_LAMBDA && !target->function->specifiers) visit(search, target);
        if (use->kind != USE_CALL && use->kind != USE_FUNCTION_ADDRESS) continue;
        if (!is_for_host)
            follow_call_to_device(search, occurrence);
        else if (!follow_call(search, node, target))
            bar_from_host(search, deed_of(search->model, occurrence));
    }
}

static uint64_t by_callee_of_loop(struct occurrence occurrence) {
    const struct node *callee = occurrence.use->form == CALL_RANGE_FOR ? callee_of(occurrence) : NULL;
    return callee ? callee->function->key : 0;
}

/* A range-based `for` makes several calls, and gets one finding. */
static void follow_loops(struct chain_search *search, const struct node *callee) {
    const occurrence_list *calls = uses_with_key(search->program, by_callee_of_loop, callee->function->key);
    array_each (call, calls) {
        const struct node *node = call->node;
        struct place loop = place_of(*call);
        struct text text = text_at(search->model, loop);
        array_each (other, &node->function->uses) {
            const struct node *target = other->form == CALL_RANGE_FOR ? target_of(node, other) : NULL;
            bool is_same_loop = target && line_start(text, loop.begin) ==
                                              line_start(text, place_in(node->function, other->place).begin);
            if (is_same_loop && target->is_users) follow_call(search, node, target);
        }
    }
}

static void start_at(struct chain_search *search, const struct node *first) {
    first = program_node(search->program, first->function->key);
    if (!first) return;
    if (search->chain->side == SPACE_DEVICE && has_device_side(first->space) && !adapts_to_caller(first))
        visit_instantiations(search, first);
    else
        change(search, first);
    follow_loops(search, first);
}

const struct chain *chain_of_all(const struct model *model, const chain_nodes *firsts, enum execution_space side) {
    struct chain *chain = arena_new(model->arena, struct chain);
    chain->side = side;
    struct chain_search search = {model, side == SPACE_DEVICE ? model->device : model->host, .chain = chain};
    array_each (first, firsts) start_at(&search, *first);
    for (size_t next = 0; next < chain->reached.count && next < MOST_FUNCTIONS_REACHED; next++)
        follow_uses(&search, chain->reached.items[next]);
    chain->is_cut_short = chain->reached.count > MOST_FUNCTIONS_REACHED;
    if (side == SPACE_DEVICE) find_obstacles(model, chain);
    return chain;
}

const struct chain *chain_of(const struct model *model, const struct node *first, enum execution_space side) {
    static const struct chain not_searched = {.is_cut_short = true};
    const uint64_t key[] = {first->function->key, side};
    struct chain_cache *cache = model->chains;
    void **slot = map_slot(model->arena, &cache->by_function, key, sizeof key);
    if (*slot) return *slot;
    if (cache->functions_searched > MOST_FUNCTIONS_SEARCHED) return &not_searched;
    const struct chain *chain = chain_of_all(model, &(chain_nodes){&first, 1, 0}, side);
    cache->functions_searched += chain->reached.count;
    *slot = (void *)chain;
    return chain;
}

/* A definition that is out of sight would keep its one side, and the program would not link. */
static bool can_change(const struct model *model, const struct function *function, enum execution_space side) {
    if (!is_non_system(function->place)) return false;
    if (!function->body.file) return function->is_virtual || model->build->relocatable_device_code;
    /* Assembly that the device compiles is the GPU's, also where its text does not show that. */
    return side == SPACE_DEVICE ||
           !find_assembly(model, function->body, PASS_HOST, ASSEMBLY_FOR_CPU | ASSEMBLY_FOR_GPU).file;
}

const struct chain *clear_chain(const struct model *model, const struct node *first, enum execution_space side) {
    const struct chain *chain = chain_of(model, first, side);
    array_each (obstacle, &chain->obstacles)
        if (!obstacle->is_caution) return NULL;
    array_each (member, &chain->members)
        if (!can_change(model, (*member)->function, side)) return NULL;
    return chain->members.count && !chain->is_cut_short ? chain : NULL;
}

const char *obstacle_to(const struct model *model, const struct node *node, enum execution_space side) {
    const struct chain *chain = chain_of(model, node, side);
    array_each (obstacle, &chain->obstacles)
        if (obstacle->deed && !obstacle->is_caution) return obstacle->deed;
    return NULL;
}
