/* Which side a function can do without, and what else changes when it gains one. */
#include "analysis/diagnostics/fixes/editing.h"

#include "analysis/diagnostics/wording/wording.h"

/* This key is the same for all instantiations of a template, and in both passes. */
static fact_key written_key(const struct node *node) { return as_written(node)->function->key; }

/* A lambda with no specifier is a part of the function around it. */
static const struct node *owner_of(const struct node *node) {
    while (node->lambda && !node->function->specifiers && node->enclosing) node = node->enclosing;
    return node;
}

static bool calls(const struct node *caller, const struct node *callee) {
    array_each (use, &caller->function->uses) {
        const struct node *target = is_among(use, LINKING_USES) ? target_of(caller, use) : NULL;
        if (target && written_key(target) == written_key(callee)) return true;
    }
    return false;
}

bool is_called_from_host(const struct model *model, const struct node *callee) {
    array_each (node, &model->host->nodes)
        if (has_host_side((*node)->compiled_as) && written_key(*node) != written_key(callee) && calls(*node, callee))
            return true;
    return false;
}

static bool is_rejected_call_of(const struct program *program, const struct parser_error *error,
                                const struct node *callee) {
    const struct node *target = error->kind == ERROR_WRONG_SIDE_CALL ? program_node(program, error->target) : NULL;
    return target && written_key(target) == written_key(callee);
}

bool is_called_from_device(const struct model *model, const struct node *callee) {
    array_each (node, &model->device->nodes)
        if (has_device_side((*node)->compiled_as) && calls(*node, callee)) return true;
    array_each (error, &model->device->facts->errors)
        if (is_rejected_call_of(model->device, error, callee) && error->wrong_side.callee_is_host) return true;
    return false;
}

bool may_be_launched_at(const struct parser_error *error, const struct function *function) {
    if (error->kind != ERROR_NOT_A_KERNEL || !error->subject) return false;
    struct text name = {error->subject, strcspn(error->subject, "<")};
    return text_is(name, unqualified_name(function)) || text_is(name, function->name);
}

bool is_launched(const struct model *model, const struct node *node) {
    array_each (error, &model->host->facts->errors)
        if (may_be_launched_at(error, node->function)) return true;
    return false;
}

const struct parser_error *rejected_library_call(const struct program *program, const struct node *node) {
    array_each (error, &program->facts->errors) {
        if (error->kind != ERROR_WRONG_SIDE_CALL || error->wrong_side.callee_is_host ||
            !place_contains(node->function->body, error->place))
            continue;
        const struct node *callee = program_node(program, error->target);
        if (!callee || !callee->is_users) return error;
    }
    return NULL;
}

static bool uses_device(const struct model *model, const struct node *node) {
    array_each (use, &node->function->uses) {
        if (!is_evaluated(use) || in_constant_expression(use)) continue;
        if (use->kind == USE_VARIABLE && !variable_works_on_host((struct occurrence){model->host, node, .use = use}))
            return true;
        const struct node *callee = use->kind == USE_CALL ? target_of(node, use) : NULL;
        if (callee && callee->space == SPACE_DEVICE && !is_callable_on_host(callee)) return true;
    }
    return false;
}

bool needs_device(const struct model *model, const struct node *node) {
    struct place body = as_written(node)->function->body;
    if (find_assembly(model, body, PASS_HOST, ASSEMBLY_FOR_GPU).file) return true;
    /* Under clang a call of device code from host code leaves no use, only an error. */
    array_each (error, &model->host->facts->errors)
        if (error->kind == ERROR_WRONG_SIDE_CALL && !error->wrong_side.callee_is_host &&
            place_contains(as_written(node)->function->extent, error->place))
            return true;
    array_each (other, &model->host->nodes)
        if (written_key(owner_of(*other)) == written_key(node) && uses_device(model, *other)) return true;
    return false;
}

/* Whether it names `threadIdx`, an intrinsic or the like, which no specifier can bring to the host. */
static bool uses_device_library(const struct model *model, const struct node *node) {
    array_each (use, &node->function->uses) {
        const struct variable *variable =
            use->kind == USE_VARIABLE ? facts_variable(model->host->facts, use->target) : NULL;
        const struct node *callee = use->kind == USE_CALL ? target_of(node, use) : NULL;
        if (is_live(use) &&
            ((variable && variable->is_builtin) ||
             (callee && !callee->is_users && callee->space == SPACE_DEVICE && !is_callable_on_host(callee))))
            return true;
    }
    return rejected_library_call(model->host, node) != NULL;
}

static bool is_meant_for_host(const struct model *model, const struct node *caller) {
    if (!caller) return true;
    caller = owner_of(caller);
    array_each (key, &caller->function->overridden) {
        const struct node *base = program_node(model->host, *key);
        if (base && base->space == SPACE_DEVICE) return false;
    }
    return caller->compiled_as != SPACE_HOST || !(is_launched(model, caller) || uses_device_library(model, caller));
}

bool has_true_host_caller(const struct model *model, const struct node *callee) {
    size_t count = 0;
    array_each (node, &model->host->nodes) {
        if (!has_host_side((*node)->compiled_as) || !calls(*node, callee)) continue;
        if (is_meant_for_host(model, *node)) return true;
        count++;
    }
    array_each (error, &model->host->facts->errors) {
        if (!is_rejected_call_of(model->host, error, callee) || error->wrong_side.callee_is_host) continue;
        if (is_meant_for_host(model, node_around(model->host, error->place))) return true;
        count++;
    }
    return count == 0;
}

/* Returns the chain's count if the node is no part of any member. */
static size_t member_index(const struct chain *chain, const struct node *node) {
    size_t index = 0;
    while (index < chain->members.count && written_key(chain->members.items[index]) != written_key(node) &&
           written_key(chain->members.items[index]) != written_key(owner_of(node)))
        index++;
    return index;
}

static bool calls_any(const struct node *caller, const struct chain *chain, const bool *is_flagged, size_t from) {
    for (size_t index = from; index < chain->members.count; index++)
        if (is_flagged[index] && calls(caller, chain->members.items[index])) return true;
    return false;
}

const bool *members_that_need_device(const struct model *model, const struct chain *chain) {
    size_t count = chain->members.count;
    bool *is_bound = arena_alloc(model->arena, count * sizeof *is_bound), has_grown = false;
    for (size_t index = 0; index < count; index++)
        has_grown |= is_bound[index] = needs_device(model, chain->members.items[index]);
    while (has_grown) {
        has_grown = false;
        array_each (node, &model->host->nodes) {
            size_t index = member_index(chain, *node);
            if (index < count && !is_bound[index] && calls_any(*node, chain, is_bound, 0))
                has_grown = is_bound[index] = true;
        }
    }
    return is_bound;
}

bool host_calls_any(const struct model *model, const struct chain *chain, const bool *is_flagged, size_t from) {
    array_each (node, &model->host->nodes) {
        size_t index = member_index(chain, *node);
        if (index < chain->members.count && is_flagged[index]) continue;
        bool runs_on_host = (*node)->compiled_as == SPACE_HOST || is_reached(*node, REACH_HOST);
        if (runs_on_host && !adapts_to_caller(*node) && calls_any(*node, chain, is_flagged, from)) return true;
    }
    return false;
}

/* clang passes over an overload that lacks the caller's side, so a call that works may choose again once it has it. */
static bool may_take_over_calls(const struct model *model, const struct node *member, enum execution_space side) {
    const struct program *program = side == SPACE_HOST ? model->host : model->device;
    array_each (node, &program->nodes) {
        enum execution_space space = (*node)->compiled_as;
        if (!(side == SPACE_HOST ? has_host_side(space) : has_device_side(space))) continue;
        array_each (use, &(*node)->function->uses) {
            const struct node *other = use->kind == USE_CALL ? target_of(*node, use) : NULL;
            if (other && other->space & side && !is_defaulted(other->function) &&
                written_key(other) != written_key(member) && equals(other->function->name, member->function->name))
                return true;
        }
    }
    return false;
}

const char *side_effect_of_chain(const struct model *model, const struct chain *chain) {
    array_each (item, &chain->members) {
        const struct node *member = *item;
        if (!member->function->body.file && !is_pure_virtual(model, member->function))
            return arena_format(model->arena, "though the definition of %s in another file must then follow",
                                quoted(model, member));
        if (model->dialect->overloads_on_space && may_take_over_calls(model, member, chain->side))
            return arena_format(model->arena, "so that calls of another %s may choose this overload",
                                quoted(model, member));
    }
    return NULL;
}
