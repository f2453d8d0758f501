#include "analysis/semantics/model/constants.h"

#include "analysis/semantics/model/unfinished_code.h"
#include "analysis/semantics/spaces/groups.h"

static bool has_whole_body(const struct node *node) {
    return node && node->function->body.file && !node->function->is_damaged;
}

bool differs_by_pass(const struct model *model, const struct node *node) {
    const struct function *function = node->function;
    if (!is_constexpr(function) || function->kind == FUNCTION_LAMBDA || is_defaulted(function)) return false;
    const struct node *on_host = program_node(model->host, function->key),
                      *on_device = program_node(model->device, function->key);
    return has_whole_body(on_host) && has_whole_body(on_device) && !place_contains(model->misread, function->extent) &&
           on_host->function->body_shape != on_device->function->body_shape;
}

bool has_two_values(const struct model *model, const struct variable *variable) {
    const struct variable *on_host = facts_variable(model->host->facts, variable->key);
    const struct variable *on_device = facts_variable(model->device->facts, variable->key);
    return on_host && on_device && on_host->has_value && on_device->has_value && on_host->value != on_device->value;
}

const struct node *differing_call_in(const struct model *model, const struct variable *variable) {
    const struct node *initializer = program_node(model->device, variable->initializer);
    if (initializer)
        array_each (use, &initializer->function->uses)
            if (use->kind == USE_CALL && target_of(initializer, use) &&
                differs_by_pass(model, target_of(initializer, use)))
                return target_of(initializer, use);
    return NULL;
}

bool is_one_sided(const struct program *program, const struct node *node) {
    if (!node->is_users || node->function->kind == FUNCTION_INITIALIZER) return false;
    return program->target.pass == PASS_HOST ? node->compiled_as == SPACE_HOST && is_reached(node, REACH_HOST)
                                             : !has_host_side(node->compiled_as) && is_reached(node, REACH_DEVICE);
}

struct place first_one_sided_use(const struct program *program, const struct variable *variable) {
    const occurrence_list *uses = uses_of_variable(program, variable);
    array_each (each, uses)
        if (is_evaluated(each->use) && is_one_sided(program, each->node)) return place_of(*each);
    return (struct place){0};
}
