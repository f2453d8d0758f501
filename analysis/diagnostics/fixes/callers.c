/* Which side a function can do without, and what else changes when it gains one. */
#include "analysis/diagnostics/fixes/editing.h"

#include "analysis/diagnostics/wording/wording.h"
#include "analysis/semantics/spaces/groups.h"
#include "support/hash.h"

/* A lambda with no specifier is a part of the function around it. */
static const struct node *owner_of(const struct node *node) {
    while (node->lambda && !node->function->specifiers && node->enclosing) node = node->enclosing;
    return node;
}

static uint64_t by_owner(const struct node *node) { return written_key(owner_of(node)); }

static bool is_call(const struct occurrence *occurrence) { return is_among(occurrence->use, LINKING_USES); }

bool is_called_from_host(const struct model *model, const struct node *callee) {
    const occurrence_list *uses = uses_of_function(model->host, callee);
    array_each (each, uses)
        if (is_call(each) && has_host_side(each->node->compiled_as) && written_key(each->node) != written_key(callee))
            return true;
    return false;
}

static bool is_rejected_call_of(const struct program *program, const struct parser_error *error,
                                const struct node *callee) {
    const struct node *target = error->kind == ERROR_WRONG_SIDE_CALL ? program_node(program, error->target) : NULL;
    return target && written_key(target) == written_key(callee);
}

bool is_called_from_device(const struct model *model, const struct node *callee) {
    const occurrence_list *uses = uses_of_function(model->device, callee);
    array_each (each, uses)
        if (is_call(each) && has_device_side(each->node->compiled_as)) return true;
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
    const node_list *parts = nodes_with_key(model->host, by_owner, written_key(node));
    array_each (part, parts)
        if (uses_device(model, *part)) return true;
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
    const occurrence_list *uses = uses_of_function(model->host, callee);
    array_each (each, uses) {
        if (!is_call(each) || !has_host_side(each->node->compiled_as)) continue;
        if (is_meant_for_host(model, each->node)) return true;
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

const bool *members_that_need_device(const struct model *model, const struct chain *chain) {
    size_t count = chain->members.count;
    bool *is_bound = arena_alloc(model->arena, count * sizeof *is_bound);
    chain_nodes bound = {0};
    for (size_t index = 0; index < count; index++) {
        is_bound[index] = needs_device(model, chain->members.items[index]);
        if (is_bound[index]) array_push(model->arena, &bound, chain->members.items[index]);
    }
    for (size_t next = 0; next < bound.count; next++) {
        const occurrence_list *uses = uses_of_function(model->host, bound.items[next]);
        array_each (each, uses) {
            size_t caller = is_call(each) ? member_index(chain, each->node) : count;
            if (caller == count || is_bound[caller]) continue;
            is_bound[caller] = true;
            array_push(model->arena, &bound, chain->members.items[caller]);
        }
    }
    return is_bound;
}

bool host_calls_any(const struct model *model, const struct chain *chain, const bool *is_flagged, size_t from) {
    for (size_t index = from; index < chain->members.count; index++) {
        if (!is_flagged[index]) continue;
        const occurrence_list *uses = uses_of_function(model->host, chain->members.items[index]);
        array_each (each, uses) {
            bool runs_on_host = each->node->compiled_as == SPACE_HOST || is_reached(each->node, REACH_HOST);
            if (!is_call(each) || !runs_on_host || adapts_to_caller(each->node)) continue;
            size_t caller = member_index(chain, each->node);
            if (caller == chain->members.count || !is_flagged[caller]) return true;
        }
    }
    return false;
}

static uint64_t by_name_of_callee(struct occurrence occurrence) {
    const struct node *callee = occurrence.use->kind == USE_CALL ? callee_of(occurrence) : NULL;
    return callee ? hash_string(0, callee->function->name) : 0;
}

/* clang passes over an overload that lacks the caller's side, so a call that works may choose again once it has it. */
static bool may_take_over_calls(const struct model *model, const struct node *member, enum execution_space side) {
    const struct program *program = side == SPACE_HOST ? model->host : model->device;
    const occurrence_list *calls = uses_with_key(program, by_name_of_callee, hash_string(0, member->function->name));
    array_each (call, calls) {
        enum execution_space space = call->node->compiled_as;
        const struct node *other = callee_of(*call);
        if ((side == SPACE_HOST ? has_host_side(space) : has_device_side(space)) && other->space & side &&
            !is_defaulted(other->function) && written_key(other) != written_key(member))
            return true;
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
