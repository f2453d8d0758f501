/* Changing a lambda's captures and specifiers. */
#include "analysis/diagnostics/fixes/editing.h"

#include "analysis/compilers/libraries/names.h"
#include "analysis/diagnostics/wording/lambdas.h"
#include "analysis/semantics/model/specifier_macros.h"
#include "support/buffer.h"

static bool has_capture(const struct lambda *lambda, enum capture_kind kind) {
    array_each (capture, &lambda->captures)
        if (capture->kind == kind) return true;
    return false;
}

static bool uses_host_addresses(const struct lambda *lambda) {
    return lambda->capture_default == '&' || has_capture(lambda, CAPTURE_REFERENCE) ||
           has_capture(lambda, CAPTURE_THIS);
}

static bool may_own_resources(const char *type) {
    unsigned traits = library_traits_of_type(type);
    return traits & LIBRARY_MAY_OWN_RESOURCES && !(traits & LIBRARY_PLAIN_VALUE);
}

static bool is_copyable(const struct model *model, const struct type_facts *type) {
    if (may_own_resources(type->spelling) || (type->long_double && !model->build->host_long_double_64)) return false;
    array_each (entry, &type->layout)
        if (may_own_resources(entry->type)) return false;
    return true;
}

static bool works_on_constant(const struct model *model, const struct function *method) {
    if (!method->declarations.count) return false;
    const struct declaration *declaration = method->declarations.items;
    struct text text = text_at(model, declaration->name);
    uint32_t at = declaration->name.end;
    while (at < text.length && byte_at(text, at) != '(') at = next_token(text, at);
    while (byte_at(text, at) == '(') at = skip_blanks(text, skip_brackets(text, at));
    uint32_t name = declaration->name.begin;
    return word_is_at(text, at, "const") || find_word(text, declaration->head.begin, name, "static") < name;
}

/* A copy is const, so a member function that is not cannot be called on it. */
static bool calls_mutator(const struct model *model, const struct node *node, const struct capture *capture) {
    struct text text = text_at(model, introducer_of(node));
    array_each (use, &node->function->uses) {
        const struct node *callee = use->kind == USE_CALL ? target_of(node, use) : NULL;
        if (!callee || callee->function->kind != FUNCTION_METHOD || !is_non_system(callee->function->place)) continue;
        uint32_t object = place_in(node->function, use->expression).begin;
        bool is_on_capture =
            word_is_at(text, object, capture->kind == CAPTURE_THIS ? "this" : capture->name)
                ? capture->kind == CAPTURE_THIS || byte_at(text, next_token(text, object)) != '-'
                : capture->kind == CAPTURE_THIS && object == place_in(node->function, use->place).begin;
        if (is_on_capture && !works_on_constant(model, (callee->pattern ? callee->pattern : callee)->function))
            return true;
    }
    return false;
}

static bool can_copy_captures(const struct model *model, const struct node *node) {
    array_each (capture, &node->lambda->captures) {
        if (capture->kind != CAPTURE_REFERENCE && capture->kind != CAPTURE_THIS) continue;
        if (capture->is_modified || !is_copyable(model, capture->type) || calls_mutator(model, node, capture))
            return false;
    }
    return true;
}

static uint32_t item_end(struct text text, uint32_t at, uint32_t list_end) {
    uint32_t end = at;
    for (; at < list_end && byte_at(text, at) != ','; at = skip_blanks(text, end)) end = skip_brackets(text, at);
    return end;
}

/* The list with every reference and `this` made a copy. `[=, x]` is ill-formed, so a default swallows plain names. */
static const char *list_of_copies(const struct model *model, const struct node *node) {
    const struct lambda *lambda = node->lambda;
    struct place introducer = introducer_of(node);
    struct text text = text_at(model, introducer);
    struct buffer list = {0};
    if (lambda->capture_default) buffer_add_string(&list, "=");
    uint32_t list_end = introducer.end - 1;
    for (uint32_t at = next_token(text, introducer.begin), end; at < list_end;
         at = next_token(text, skip_blanks(text, end))) {
        end = item_end(text, at, list_end);
        if (byte_at(text, at) == '&') at = next_token(text, at);
        bool is_name = skip_token(text, at) >= end;
        if (word_is_at(text, at, "this") || (is_name && lambda->capture_default)) continue;
        buffer_format(&list, "%s%.*s", list.length ? ", " : "", (int)(end - at), text.bytes + at);
    }
    if (has_capture(lambda, CAPTURE_THIS)) buffer_format(&list, "%s*this", list.length ? ", " : "");
    return buffer_finish(&list, model->arena);
}

static const char *side_effect_of_copies(const struct node *node) {
    return has_capture(node->lambda, CAPTURE_THIS)
               ? "so that it works on a copy of the object, and misses later changes"
               : "so that it works on copies, and misses later changes";
}

static bool copy_captures(const struct model *model, struct patch *patch, const struct node *node) {
    if (!has_written_captures(model, node) || !can_copy_captures(model, node)) return false;
    struct place introducer = introducer_of(node);
    replace_text(model, patch, introducer, introducer.begin + 1, introducer.end - 1, list_of_copies(model, node));
    patch->side_effect = side_effect_of_copies(node);
    return true;
}

void offer_copies(const struct model *model, patch_list *patches, const struct node *lambda, const char *title) {
    struct patch patch = {0};
    const char *macro = macro_that_copies_object(model, lambda);
    if (macro && has_capture(lambda->lambda, CAPTURE_THIS) && can_copy_captures(model, lambda)) {
        struct place introducer = introducer_of(lambda);
        replace_text(model, &patch, introducer, introducer.begin,
                     skip_token(text_at(model, introducer), introducer.begin), macro);
        patch.side_effect = side_effect_of_copies(lambda);
        add_patch(model, patches, patch, arena_format(model->arena, "%s, with %s", title, macro));
    } else if (copy_captures(model, &patch, lambda)) {
        add_patch(model, patches, patch,
                  arena_format(model->arena, "%s, with [%s]", title, list_of_copies(model, lambda)));
    }
}

/* Writes the project's macro in place of the capture list. Returns false if no macro says the same. */
static bool write_lambda_macro(const struct model *model, struct patch *patch, const struct node *lambda,
                               enum execution_space space) {
    struct place introducer = introducer_of(lambda);
    const char *list = list_of_copies(model, lambda);
    if (lambda->function->specifiers || (!equals(list, "=") && !equals(list, "=, *this")) ||
        (uses_host_addresses(lambda->lambda) && !can_copy_captures(model, lambda)))
        return false;
    struct macro_query query = {space, .captures = equals(list, "=") ? CAPTURES_COPIES : CAPTURES_COPIES_AND_OBJECT};
    const struct specifier_macro *macro = specifier_macro_for(model, query, introducer);
    query.space = SPACE_HOST_DEVICE;
    if (!macro && could_be_extended_lambda(model, lambda, query.space) && !obstacle_to(model, lambda, SPACE_HOST))
        macro = specifier_macro_for(model, query, introducer);
    if (!macro) return false;
    replace_text(model, patch, introducer, introducer.begin, introducer.end, patch->macro = macro->name);
    if (uses_host_addresses(lambda->lambda)) patch->side_effect = side_effect_of_copies(lambda);
    return true;
}

bool annotate_lambda(const struct model *model, struct patch *patch, const struct node *lambda,
                     enum execution_space space) {
    if (!has_written_captures(model, lambda) ||
        (model->dialect->has_extended_lambdas && !could_be_extended_lambda(model, lambda, space)))
        return false;
    if (write_lambda_macro(model, patch, lambda, space)) return true;
    if (model->dialect->has_extended_lambdas && uses_host_addresses(lambda->lambda) &&
        !copy_captures(model, patch, lambda))
        return false;
    struct place head = place_in_lambda(lambda, lambda->lambda->signature);
    struct text text = text_at(model, head);
    if (lambda->function->specifiers) {
        head.begin = skip_blanks(text, head.begin);
        add_specifiers(model, patch, head, space & ~lambda->function->specifiers);
        return true;
    }
    const struct specifier_macro *macro = specifier_macro_for(model, (struct macro_query){.space = space}, head);
    if (macro && !patch->macro) patch->macro = macro->name;
    patch->needs_gpu_compiler |= !macro;
    uint32_t at = head.begin;
    replace_text(model, patch, head, at, at,
                 arena_format(model->arena, " %s%s", macro ? macro->name : space_specifiers(space),
                              byte_at(text, at) == ' ' ? "" : " "));
    return true;
}

void offer_lambda_annotation(const struct model *model, patch_list *patches, const struct node *lambda) {
    const struct chain *chain = clear_chain(model, lambda, SPACE_DEVICE);
    if (!chain) return;
    struct patch patch = {.side_effect = side_effect_of_chain(model, chain)};
    bool needs_host = lambda->function->specifiers || is_called_from_host(model, lambda);
    enum execution_space space = needs_host ? SPACE_HOST_DEVICE : SPACE_DEVICE;
    if (!annotate_lambda(model, &patch, lambda, space) || !annotate_chain(model, &patch, chain, 1)) return;
    add_patch(model, patches, patch,
              arena_format(model->arena, "Make the lambda %s%s", written_specifiers(&patch, space),
                           chain->members.count > 1 ? ", and what it calls __host__ __device__" : ""));
}
