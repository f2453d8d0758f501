/* A declaration that lacks the specifiers which another of the same function has, or its base's or its override's. */
#include "analysis/diagnostics/fixes/editing.h"

#include "analysis/diagnostics/wording/wording.h"

struct found_declaration {
    const struct node *node; /* NULL if there is none */
    const struct declaration *declaration;
    unsigned specifiers;
};

static struct found_declaration declaration_named_at(const struct model *model, struct place name) {
    array_each (node, &model->device->nodes) {
        if (is_instantiation((*node)->function)) continue;
        array_each (declaration, &(*node)->function->declarations)
            if (same_start(declaration->name, name))
                return (struct found_declaration){*node, declaration, declaration->specifiers & EXECUTION_SPECIFIERS};
    }
    return (struct found_declaration){0};
}

/* nvcc unites the declarations into a host-device function. Saying so changes nothing, unless its body needs the
 * device. */
static void offer_sum(const struct model *model, patch_list *patches, const struct node *node) {
    const struct function *function = node->function;
    enum execution_space space = needs_device(model, node) ? SPACE_DEVICE : SPACE_HOST_DEVICE;
    if (space == SPACE_DEVICE && (function->specifiers & SPECIFIER_HOST || is_called_from_host(model, node))) return;
    struct patch patch = {0};
    if (!function->body.file) patch.side_effect = "though its definition in another file must then follow";
    array_each (declaration, &function->declarations)
        if (!annotate_declaration(model, &patch, function, declaration, space)) return;
    add_patch(model, patches, patch,
              arena_format(model->arena, "Make %s %s in every declaration", quoted(model, node),
                           written_specifiers(&patch, space)));
}

void offer_same_specifiers(const struct model *model, patch_list *patches, struct place name, struct place other_name) {
    struct found_declaration one = declaration_named_at(model, name), other = declaration_named_at(model, other_name);
    if (!one.node || !other.node || !one.specifiers == !other.specifiers) return;
    struct found_declaration bare = one.specifiers ? other : one;
    unsigned specifiers = one.specifiers | other.specifiers;
    bool is_kernel = specifiers & SPECIFIER_GLOBAL;
    if (!is_kernel && !model->dialect->overloads_on_space) {
        if (one.node == other.node) offer_sum(model, patches, one.node);
        return;
    }
    /* The compiler rejects the pair, so no correct code depends on the bare one. */
    struct patch patch = {0};
    const struct function *function = bare.node->function;
    enum execution_space space = is_kernel ? SPACE_KERNEL : (enum execution_space)specifiers;
    struct place head = written_head(model, function, bare.declaration);
    if (is_kernel ? head.file && make_kernel(model, &patch, head)
                  : annotate_declaration(model, &patch, function, bare.declaration, space))
        add_patch(model, patches, patch,
                  arena_format(model->arena, "Make %s %s in both declarations", quoted(model, bare.node),
                               written_specifiers(&patch, space)));
}

void offer_matching_override(const struct model *model, patch_list *patches, const struct node *override,
                             const struct node *base) {
    unsigned own = override->function->specifiers & EXECUTION_SPECIFIERS,
             inherited = base->function->specifiers & EXECUTION_SPECIFIERS;
    const struct node *bare = as_written(own ? base : override);
    const struct function *function = bare->function;
    if (!own == !inherited || is_defaulted(function)) return;
    enum execution_space space = (enum execution_space)(own | inherited);
    struct patch patch = {0};
    if (!function->body.file && !is_pure_virtual(model, function))
        patch.side_effect = "though its definition in another file must then follow";
    else if (own && space == SPACE_DEVICE && function->body.file && !needs_device(model, bare))
        patch.side_effect = "so that host code can no longer call it";
    array_each (declaration, &function->declarations)
        if (!annotate_declaration(model, &patch, function, declaration, space)) return;
    add_patch(model, patches, patch,
              arena_format(model->arena, "Make %s %s, as %s is", quoted(model, bare), written_specifiers(&patch, space),
                           quoted(model, own ? override : base)));
}
