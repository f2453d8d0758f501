/* Functions that have lost `__global__`, or `__device__`. */
#include "analysis/diagnostics/fixes/editing.h"

#include "analysis/diagnostics/wording/wording.h"
#include "analysis/semantics/spaces/groups.h"

static bool is_called_in(const struct program *program, const struct node *callee) {
    const occurrence_list *uses = uses_of_function(program, callee);
    array_each (each, uses)
        if (each->use->kind == USE_CALL && each->use->target == callee->function->key) return true;
    return false;
}

bool make_kernel(const struct model *model, struct patch *patch, struct place head) {
    struct text text = text_at(model, head);
    uint32_t result = find_word(text, head.begin, head.end, "void");
    if (result == head.end || find_word(text, head.begin, head.end, "inline") < head.end ||
        byte_at(text, next_token(text, result)) == '*')
        return false;
    const char *specifier = "__global__ ";
    for (uint32_t at = head.begin; at < head.end; at = next_token(text, at)) {
        if (!word_is_at(text, at, "__device__") && !word_is_at(text, at, "__host__")) continue;
        replace_text(model, patch, head, at, next_token(text, at), specifier);
        specifier = "";
    }
    uint32_t start = word_is_at(text, head.begin, "static") ? next_token(text, head.begin) : head.begin;
    if (*specifier) replace_text(model, patch, head, start, start, specifier);
    return patch->needs_gpu_compiler = true;
}

void offer_kernel(const struct model *model, patch_list *patches, const struct node *launched) {
    const struct function *function = launched ? launched->function : NULL;
    if (!function || function->kind != FUNCTION_FREE || is_constexpr(function) || !function->body.file ||
        is_called_in(model->host, launched) || is_called_in(model->device, launched))
        return;
    struct patch patch = {0};
    bool is_bound = !has_host_side(launched->space);
    const struct chain *chain = NULL;
    if (!has_device_side(launched->space)) {
        chain = clear_chain(model, launched, SPACE_DEVICE);
        if (!chain) return;
        const bool *is_moved = members_that_need_device(model, chain);
        if (!move_to_device(model, &patch, chain, is_moved, 1)) return;
        patch.side_effect = patch.side_effect ? patch.side_effect : side_effect_of_chain(model, chain);
        is_bound = is_moved[0];
    }
    bool may_be_called_elsewhere =
        !is_bound || (has_device_side(launched->space) && model->build->relocatable_device_code);
    if (may_be_called_elsewhere && !is_discardable(function))
        patch.side_effect = "so that other files can no longer call it";
    array_each (declaration, &function->declarations) {
        struct place head = written_head(model, function, declaration);
        if (!head.file || !make_kernel(model, &patch, head)) return;
    }
    add_patch(model, patches, patch,
              arena_format(model->arena, "Make %s __global__%s", quoted(model, launched),
                           chain && chain->members.count > 1 ? ", and let the device run what it calls" : ""));
}

/* Under clang a definition that lacks the `__device__` of its declaration is another function. */
static bool has_undefined_device_namesake(const struct model *model, const struct node *node) {
    const node_list *namesakes = namesakes_of(model->device, node->function);
    array_each (other, namesakes)
        if ((*other)->is_users && (*other)->space == SPACE_DEVICE && !(*other)->function->body.file &&
            equals((*other)->function->name, node->function->name))
            return model->dialect->overloads_on_space;
    return false;
}

void offer_device_caller(const struct model *model, patch_list *patches, const struct node *caller,
                         const struct node *callee) {
    if (!caller || caller->lambda) return;
    const struct function *function = as_written(caller)->function;
    if (function->declarations.count > 1)
        offer_same_specifiers(model, patches, function->declarations.items[0].name,
                              array_last(&function->declarations)->name);
    if (function->specifiers || caller->compiled_as != SPACE_HOST) return;
    if (caller->pattern) caller = caller->pattern;
    if (is_launched(model, caller)) {
        offer_kernel(model, patches, caller);
        return;
    }
    /* With no caller to go by, the callee may be the one that lacks a side. And the host's linker would take a stub for
     * a function that other files can call. */
    if (is_called_from_device(model, caller) || has_undefined_device_namesake(model, caller) ||
        (is_discardable(caller->function) && !is_called_from_host(model, caller) &&
         !(callee && callee->is_users && clear_chain(model, callee, SPACE_HOST))))
        offer_specifiers(model, patches, caller, SPACE_DEVICE);
}
