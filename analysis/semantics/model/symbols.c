#include "analysis/semantics/model/symbols.h"

#include "support/lexer.h"

bool knows_whole_unit(const struct model *model) { return knows_program(model) && !has_parse_errors(model); }

unsigned assembled_targets(const struct model *model) {
    unsigned set = 0;
    array_each (target, &model->targets)
        if (target->pass == PASS_DEVICE && target->architecture->is_assembled)
            set |= 1U << (target - model->targets.items);
    return set & model->covered;
}

bool is_emitted_kernel(const struct model *model, const struct node *kernel) {
    return model->dialect->emits_unused_code || !is_discardable(kernel->function) || kernel->is_launched_on_host;
}

bool is_undefined(const struct node *node) {
    const struct function *function = node->function;
    if (function->has_body || !is_non_system(function->place) || function->is_builtin || function->redeclares_library ||
        is_defaulted(function) || function->kind == FUNCTION_LAMBDA)
        return false;
    /* Such names are for the device libraries that every compiler links in. */
    if (starts_with(unqualified_name(function), "__")) return false;
    return !is_instantiation(function) || (node->pattern && !node->pattern->function->has_body);
}

bool needs_device_definition(const struct model *model, const struct node *node) {
    const struct function *function = node->function;
    return is_undefined(node) && !(model->dialect->has_gnu_device_linkage && (function->is_alias || function->is_weak));
}

static struct macro_value head_has(const struct model *model, struct place head, const char *word) {
    return expands_to_word(model->macros, viewpoint_on(model, PASS_DEVICE),
                           text_slice(text_at(model, head), head.begin, head.end), word);
}

bool may_be_inline(const struct model *model, struct place head) {
    return !is_false(head_has(model, head, "inline")) || !is_false(head_has(model, head, "__inline__"));
}

bool is_inline_variable(const struct model *model, const struct variable *variable) {
    return is_true(head_has(model, variable->declaration, "inline"));
}

bool is_host_call(struct occurrence call) {
    const struct node *callee = call.use->kind == USE_CALL ? callee_of(call) : NULL;
    return callee && is_live(call.use) && callee->space == SPACE_HOST && !is_callable_on_device(callee) &&
           (is_non_system(place_of(call)) || is_non_system(callee->function->place));
}
